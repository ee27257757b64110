// SPDX-License-Identifier: Apache-2.0
// Telling paper in other light from ink in other colours.
#pragma once

#include "document/plan.hpp"

namespace cv::nick {

/// How two colours of BGR differ, as natural logarithms of ratios, so that shade changes only the lightness.
struct ColourDifference
{
    ColourDifference(const Vec3f& colour, const Vec3f& reference);

    float lightness, hue;
};

Vec3f medianColour(const std::vector<Vec3f>& colours);

/// Divides a page of 8-bit BGR by the colour of its paper.
Mat3b flattenInColour(const Mat3b& page, const CleanOptions& options);

} // namespace cv::nick
