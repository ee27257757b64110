// SPDX-License-Identifier: Apache-2.0
// What every 8-bit path must agree on to give the same bytes.
//
// A window of n pixels with the sum s and the sum of squares q has the threshold
//
//     T = m + k * sqrt((q - m * m) / n),   m = s / n
//
// With d = p * n - s, multiplying out the root and the divisions leaves
//
//     p > T   <=>   d * |d| * n > k * |k| * (n * n * q - s * s)
//
// Each path rounds the exact integers s and q to float and evaluates this with float multiplications and
// subtractions, which round alike on all hardware. Division and the root do not, in OpenCL. Since s * s <= n * q, the
// right side does not cancel, and the error in T stays under 0.0002.
#pragma once

#include <cstdint>

namespace cv::nick {

struct Rule
{
    int radius; ///< half the window
    double k;
    bool invert;

    /// k * |k|. A tiny k is raised, which changes no decision, to stay clear of denormals: some devices flush them.
    float signedK2() const
    {
        const double smallest = 1e-24;
        const double square = k * k < smallest ? smallest : k * k;
        return static_cast<float>(k < 0 ? -square : k > 0 ? square : 0);
    }
};

constexpr int MAX_SQUARE = UINT8_MAX * UINT8_MAX;

/// The largest window area whose sum of squares fits 32 bits; 257 x 257 does.
constexpr int MAX_AREA_32_BITS = UINT32_MAX / MAX_SQUARE;

} // namespace cv::nick
