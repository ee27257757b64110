// SPDX-License-Identifier: Apache-2.0
// How a picture was straightened, as plain data, so that what lay on the picture can follow it.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::photo {

/// Points count from the corner of the first pixel.
struct CV_EXPORTS Warp
{
    static constexpr int CELLS = 64;

    Size source, flat;
    /// Where the corners of CELLS x CELLS even cells of the flat picture lie in the source, row by row.
    std::vector<Point2f> nodes;
    Range columns = {0, 0}; ///< of the flat picture that make the page: all, or one side of a spread

    /// Whether the picture stayed as it was.
    bool empty() const { return nodes.empty(); }
    Size size() const { return {columns.size(), flat.height}; }

    /// Both go on in straight lines beyond the page.
    Point2d toSource(Point2d point) const;
    Point2d fromSource(Point2d point) const;

    /// Whether it only turns, scales and shifts.
    bool isAffine() const;
    /// False for a point of the source that belongs to the other side of the spread.
    bool owns(Point2d point) const;

    /// Straightens another picture of the same page, which may be finer or coarser.
    Mat apply(const Mat& picture) const;
    /// Where a box in such a picture goes.
    Rect2d apply(const Rect2d& box, Size picture) const;
};

/// As the public straighten(). The warp has all columns, even if the picture has not changed.
CV_EXPORTS Warp straightenAndTell(InputArray photo, OutputArray dst, InputArray corners);

} // namespace cv::nick::photo
