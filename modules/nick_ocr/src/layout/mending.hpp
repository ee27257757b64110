// SPDX-License-Identifier: Apache-2.0
// A network redraws a worn line as it was meant to be printed. It joins dots, closes broken strokes, opens filled
// letters and undoes blur, and it leaves out specks and what shows through.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::layout {

/// Both pictures have black text on white. The capitals should be 16 to 22 pixels high.
Mat1b mended(const Mat1b& line);

} // namespace cv::nick::layout
