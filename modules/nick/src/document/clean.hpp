// SPDX-License-Identifier: Apache-2.0
// The pipeline behind binarize and flatten.
#pragma once

#include "document/plan.hpp"
#include "opencv2/nick/document.hpp"

namespace cv::nick {

/// Where a page has light text on a dark ground.
struct LightText
{
    Mat1b cells; ///< not 0 for each such cell
    int side;    ///< of a cell, in pixels
};

/** Gives the flattened page, the black-and-white page, or both; the other is noArray(). They are both Mat or both UMat.
The arguments have been checked. A page of only 0 and 255 has its polarity found only if it is flattened. */
LightText cleanPage(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options);

} // namespace cv::nick
