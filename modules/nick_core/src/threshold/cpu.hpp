// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <mutex>

#include <opencv2/core.hpp>

#include "threshold/settings.hpp"

namespace cv::nick {

/// Whether the vector path is exact for an image of this depth and size.
bool suitsVectors(InputArray grey, const ThresholdSettings& settings);

/// The vector path for 8-bit grey, BGR and BGRA, and 16-bit grey. `dst` is allocated and shares no memory with `src`.
void thresholdWithVectors(const Mat& src, Mat& dst, const ThresholdSettings& settings);

/// The float64 path for 16-bit and float grey, on the same terms.
void thresholdInFloat64(const Mat& src, Mat& dst, const ThresholdSettings& settings);

/// The extremes of an image, to which several threads add those of their stripes.
struct SharedExtremes
{
    void add(const Extremes& stripe)
    {
        const std::lock_guard lock(mutex);
        image = {std::min(image.darkest, stripe.darkest), std::max(image.variance, stripe.variance)};
    }

    Extremes image;
    std::mutex mutex;
};

/// Calls `measure(SharedExtremes&)` if the method needs that.
template <class Measure>
RuleConstants<double> constantsAfterMeasuring(const ThresholdSettings& settings, const Measure& measure)
{
    if (!METHODS[settings.method].needsExtremes)
        return ruleConstants(settings);
    SharedExtremes extremes;
    measure(extremes);
    return ruleConstants(settings, &extremes.image);
}

/// How many pixels of the window around `centre` lie inside an axis of `length` pixels.
inline int clippedSpan(int centre, int radius, int length)
{
    return std::min(centre, radius) + std::min(length - 1 - centre, radius) + 1;
}

} // namespace cv::nick
