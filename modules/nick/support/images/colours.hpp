// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick {

/// How two colours of BGR differ, as natural logarithms of ratios, so that shade changes only the lightness.
struct ColourDifference
{
    ColourDifference(const Vec3f& colour, const Vec3f& reference);

    float lightness, hue;
};

Vec3f medianColour(const std::vector<Vec3f>& colours);

} // namespace cv::nick
