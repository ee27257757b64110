// SPDX-License-Identifier: Apache-2.0
// The checked arguments of a threshold, and the results of Wolf's first pass.
#pragma once

#include <cstdint>

#include "threshold/rules.hpp"

namespace cv::nick {

struct ThresholdSettings
{
    int method;
    int radius; ///< half the window
    double k;
    double range; ///< Sauvola's R
    bool invert;
};

/// The darkest pixel and the largest window variance of a whole image.
struct Extremes
{
    double darkest = HUGE_VAL;
    double variance = 0; ///< the largest of any window
};

/// The constants of a rule. Only one that needs extremes is given them.
RuleConstants<double> ruleConstants(const ThresholdSettings& settings, const Extremes* extremes = nullptr);

/// Up to this area, 181 x 181, an 8-bit window's sums fit 31 bits, and the sum of its pixels is exact in a float.
constexpr int MAX_NARROW_AREA = INT16_MAX;

/// Whether 8-bit windows of up to `area` pixels are narrow: within MAX_NARROW_AREA, and small enough for this rule to
/// centre their sums on the pixel instead of the mean. That changes the rounding, so every path must use this test.
bool isNarrow(int method, const RuleConstants<double>& constants, int area);

RuleConstants<float> toFloats(const RuleConstants<double>& constants);

/// The pixels of the largest window that an image has room for.
template <class Size>
int largestArea(Size image, int radius)
{
    const int side = 2 * radius + 1;
    return (side < image.width ? side : image.width) * (side < image.height ? side : image.height);
}

/// The largest window area whose sum of 8-bit squares fits 32 bits; 257 x 257 does.
constexpr int MAX_AREA_32_BITS = UINT32_MAX / (UINT8_MAX * UINT8_MAX);

} // namespace cv::nick
