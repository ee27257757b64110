// SPDX-License-Identifier: Apache-2.0
// The threshold rules written the plain way, to check the fast paths against.
#pragma once

#include <opencv2/ts.hpp>

#include "support/cases.hpp"

namespace opencv_test {

/// The threshold of each pixel, in float64. Each window is summed afresh: down, then across.
cv::Mat1d referenceThresholds(const ThresholdCase& input);

/// How far from its threshold a pixel must be for the manual to promise the float64 answer.
double promisedTolerance(const ThresholdCase& input);

/// Whether `binary` holds only 0 and 255, and the reference's answer wherever a pixel is further than `tolerance` from
/// T. Without one, that is the promised tolerance.
testing::AssertionResult followsFormula(const ThresholdCase& input, const cv::Mat& binary, double tolerance = -1);

/// 8-bit NICK, with the float operations that have decided its ties in every release.
cv::Mat1b releasedNick(const ThresholdCase& input);

testing::AssertionResult sameBytes(cv::InputArray expected, cv::InputArray actual);

} // namespace opencv_test
