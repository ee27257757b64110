// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::match {

/// Bends `moved` onto `fixed` by the optical flow of Lucas and Kanade. Returns how far it has moved the ink on average.
double bendOnto(Mat1b& moved, const Mat1b& fixed);

} // namespace cv::nick::match
