// SPDX-License-Identifier: Apache-2.0
// The signs that stand alone, which no engine reads well: a minus, a plus, a bullet, a box to cross, and the bar of a
// redaction.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

struct Sign
{
    int shape;
    Line line;        ///< its own stretch of the row that it stands in
    std::string text; ///< empty for a bar
    float probability = 0;
};

/// The shapes that could be signs, with a row of `features` for each. A change here needs the sign network to be
/// trained again.
std::vector<Sign> findLoneShapes(const Page& page, const SharedMapping& plane, Mat1f& features);

/// Gives the signs their role, and returns them.
std::vector<Sign> labelSigns(Page& page, const SharedMapping& plane);

} // namespace cv::nick::layout
