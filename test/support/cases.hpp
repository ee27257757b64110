// SPDX-License-Identifier: Apache-2.0
// Seeded random inputs for nickThreshold.
#pragma once

#include <ostream>

#include <opencv2/core.hpp>

namespace opencv_test {

struct ThresholdCase
{
    cv::Mat src;
    int window;
    double k;
    int type;
};

std::ostream& operator<<(std::ostream& stream, const ThresholdCase& input);

cv::Mat randomImage(cv::RNG& random, cv::Size size, int type = CV_8UC1);

/// An 8-bit image of noise, extremes, near-flat grey or sparse ink; often a ROI. Small sizes and windows are likelier.
ThresholdCase randomCase(cv::RNG& random, cv::Size maxSize, int maxWindow);

/// `input` with the k that puts the pixel at `point` on its threshold, so that rounding decides it.
ThresholdCase withTieAt(ThresholdCase input, cv::Point point);

/// nickThreshold on the best CPU path.
cv::Mat onCpu(const ThresholdCase& input);

} // namespace opencv_test
