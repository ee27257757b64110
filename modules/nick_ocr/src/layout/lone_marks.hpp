// SPDX-License-Identifier: Apache-2.0
// Finds the marks that have white on both sides, and describes them to the sign network.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// One shape, or two small ones above each other.
struct LoneMark
{
    std::vector<int> shapes; ///< its own, and then those in its box, such as a cross that does not touch its frame
    Rect box;                ///< in the source
    Line line;               ///< its own stretch of the row that it stands in
    float room;              ///< the white on its narrower side, in letters
};

/// Gives a row of `features` for each. A change here needs the sign network to be trained again.
std::vector<LoneMark> findLoneMarks(const Page& page, const SharedMapping& plane, Mat1f& features);

} // namespace cv::nick::layout
