// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/** Eight pixels in each byte, the first in the highest bit, and 1 for those that equal `one`, which is 0 or 255. Empty
unless the image is grey and holds only 0 and 255. */
Mat1b packBits(const Mat& image, uchar one);

} // namespace cv::nick
