// SPDX-License-Identifier: Apache-2.0
// The signs that stand alone, which no engine reads well: a minus, a plus, a colon, a bullet, a box to cross, and the
// bar of a redaction.
#pragma once

#include "layout/lone_marks.hpp"

namespace cv::nick::layout {

struct Sign : LoneMark
{
    std::string text; ///< empty for a bar
    float probability = 0;
    bool isApart = false; ///< it is surely a sign, and no part of a word beside it

    /// A false minus would change an amount, so a less likely sign is only listed.
    bool isSure() const { return probability >= 0.75F; }
};

/// Those that stand apart get their role, which keeps them out of the lines. The others are left for the engine to try.
std::vector<Sign> labelSigns(Page& page, const SharedMapping& plane);

} // namespace cv::nick::layout
