// SPDX-License-Identifier: Apache-2.0
// The pipeline behind binarize and flatten.
#pragma once

#include "opencv2/nick/document.hpp"

namespace cv::nick {

/** Gives the flattened page, the black-and-white page, or both; the other is noArray(). They are both Mat or both UMat.
The arguments have been checked. Returns whether the text was light on dark. */
bool cleanPage(InputArray src, OutputArray flat, OutputArray binary, double strokeWidth, int polarity, double moreInk);

} // namespace cv::nick
