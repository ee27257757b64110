// SPDX-License-Identifier: Apache-2.0
// Seeded random inputs for the local thresholds.
#pragma once

#include <ostream>

#include <opencv2/nick/threshold.hpp>

namespace opencv_test {

struct ThresholdCase
{
    cv::Mat src;
    int window;
    double k;
    int type;
    int method = cv::nick::METHOD_NICK;
    double range = 0;
};

std::ostream& operator<<(std::ostream& stream, const ThresholdCase& input);

cv::Mat randomImage(cv::RNG& random, cv::Size size, int type = CV_8UC1);

/// An 8-bit image of noise, extremes, near-flat grey or sparse ink; often a ROI. Small sizes and windows are likelier.
ThresholdCase randomCase(cv::RNG& random, cv::Size maxSize, int maxWindow, int method = cv::nick::METHOD_NICK);

/// `input` in 16-bit grey: spread over the whole range, or kept as it is at the top or the bottom of it.
ThresholdCase deepened(cv::RNG& random, ThresholdCase input);

/// `input` with the k that puts the threshold `offset` above the pixel at `point`, or as near as a k can. Without an
/// offset, rounding decides.
ThresholdCase withTieAt(ThresholdCase input, cv::Point point, double offset = 0);

/// Calls nickThreshold, or localThreshold for the other methods, with the settings of `input`.
void applyCase(const ThresholdCase& input, cv::InputArray src, cv::OutputArray dst, int kernel = cv::nick::KERNEL_AUTO,
               cv::Size group = cv::Size());

/// The result of the best CPU path.
cv::Mat onCpu(const ThresholdCase& input);

} // namespace opencv_test
