// SPDX-License-Identifier: Apache-2.0
#include "threshold/settings.hpp"

#include <algorithm>

namespace cv::nick {

RuleConstants<double> ruleConstants(const ThresholdSettings& settings, const Extremes* extremes)
{
    // A tiny k is raised, which changes no decision, to stay clear of denormals: some devices flush them.
    constexpr double SMALLEST_K = 1e-12;
    const double k = settings.k == 0 ? 0 : std::copysign(std::max(std::abs(settings.k), SMALLEST_K), settings.k);
    if (extremes == nullptr)
        return {k, k * std::abs(k), 0, 1 / (settings.range * settings.range)};
    // Wolf's formula divides by zero on an image of one grey. Measuring its contrast from black keeps a blank page
    // white.
    if (extremes->variance == 0)
        return {k, k * std::abs(k), 0, 0};
    return {k, k * std::abs(k), extremes->darkest, 1 / extremes->variance};
}

bool isNarrow(int method, const RuleConstants<double>& constants, int area)
{
    // A pixel that lies d from the mean gives its window a deviation of at least d / sqrt(n). Centred on it, the
    // variance errs by 3 * 2^-24 * d^2, and the deviation by at most 1.3 times that over itself. Sauvola's and Wolf's T
    // lie up to |k| * 255 from the mean, or more if deviations exceed the range, and move by |k| * 255 / range times
    // the deviation's error. Niblack's T is within a deviation.
    constexpr double TOLERANCE = 0.009; // in grey levels
    const double distance = constants.k * UINT8_MAX;
    const double inverseRange = std::sqrt(constants.inverse_range2);
    const double beyondRange = METHODS[method].needsExtremes ? 1 : std::max(128 * inverseRange, 1.0);
    const double error = 1.3 * 3 / (1 << 24) * distance * distance * beyondRange * std::sqrt(area) * inverseRange;
    return area <= MAX_NARROW_AREA && (!METHODS[method].hasRange || error <= TOLERANCE);
}

RuleConstants<float> toFloats(const RuleConstants<double>& constants)
{
    return {static_cast<float>(constants.k), static_cast<float>(constants.signed_k2),
            static_cast<float>(constants.darkest), static_cast<float>(constants.inverse_range2)};
}

} // namespace cv::nick
