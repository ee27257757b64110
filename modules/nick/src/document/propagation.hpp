// SPDX-License-Identifier: Apache-2.0
// Belief propagation on the CPU. A sweep passes messages both ways along each line, and leaves in `messages` the sum of
// the two that reach each pixel. `other` holds those along the other axis.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/// `other` may be empty.
void sweepRows(const Mat& evidence, const Mat& links, const Mat& other, Mat& messages);

void sweepColumns(const Mat& evidence, const Mat& links, const Mat& other, Mat& messages);

} // namespace cv::nick
