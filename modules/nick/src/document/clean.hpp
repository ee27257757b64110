// SPDX-License-Identifier: Apache-2.0
// The pipeline behind binarize and flatten.
#pragma once

#include "document/plan.hpp"
#include "opencv2/nick/document.hpp"

namespace cv::nick {

/// What was found out about each square cell of a page.
struct CellFlags
{
    Mat1b flags;  ///< LIGHT_TEXT and PICTURE, of page_types.cl
    int side = 1; ///< in pixels

    /// Whether the cell of this pixel, or the nearest cell, has one of the `wanted` flags.
    bool at(Point2f pixel, int wanted) const
    {
        return (flags(std::clamp(cvFloor(pixel.y) / side, 0, flags.rows - 1),
                      std::clamp(cvFloor(pixel.x) / side, 0, flags.cols - 1)) &
                wanted) != 0;
    }
};

/** Gives the flattened page, the black-and-white page, or both; the other is noArray(). They are both Mat or both UMat.
The arguments have been checked. A page of only 0 and 255 has its polarity found only if it is flattened. */
CellFlags cleanPage(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options);

} // namespace cv::nick
