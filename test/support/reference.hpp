// SPDX-License-Identifier: Apache-2.0
// NICK written the plain way, to check the fast paths against.
#pragma once

#include <opencv2/ts.hpp>

namespace opencv_test {

/// The threshold of each pixel of a grey image, in float64. Each window is summed afresh: down, then across.
cv::Mat1d referenceThresholds(const cv::Mat& grey, int window, double k);

/// Whether `binary` holds only 0 and 255, and the reference's answer wherever a pixel is further than `tolerance` from
/// T.
testing::AssertionResult followsFormula(const cv::Mat& src, const cv::Mat& binary, int window, double k,
                                        int type = cv::THRESH_BINARY, double tolerance = 0.001);

testing::AssertionResult sameBytes(cv::InputArray expected, cv::InputArray actual);

} // namespace opencv_test
