// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

#include "threshold/rule.hpp"

namespace cv::nick {

/// The vector path for 8-bit grey, BGR and BGRA. `dst` is allocated and shares no memory with `src`.
void thresholdBytes(const Mat& src, Mat& dst, const Rule& rule);

/// The float64 path for 16-bit and float grey, on the same terms.
void thresholdDeep(const Mat& src, Mat& dst, const Rule& rule);

/// How many pixels of the window around `centre` lie inside an axis of `length` pixels.
inline int clippedSpan(int centre, int radius, int length)
{
    return std::min(centre, radius) + std::min(length - 1 - centre, radius) + 1;
}

} // namespace cv::nick
