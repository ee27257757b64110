// SPDX-License-Identifier: Apache-2.0
#include "support/images/colours.hpp"

#include "support/lists.hpp"

namespace cv::nick {

ColourDifference::ColourDifference(const Vec3f& colour, const Vec3f& reference)
{
    constexpr float GLARE = 12; // keeps the noise of dark pixels from looking like colour
    const auto ratio = [&](int i) { return std::log((colour[i] + GLARE) / (reference[i] + GLARE)); };
    const float blue = ratio(0), green = ratio(1), red = ratio(2);
    lightness = (blue + 2 * green + red) / 4;
    hue = std::sqrt((red - green) * (red - green) + (blue - (red + green) / 2) * (blue - (red + green) / 2));
}

Vec3f medianColour(const std::vector<Vec3f>& colours)
{
    const auto channel = [&](int i) { return median(mapped(colours, [=](const Vec3f& one) { return one[i]; })); };
    return {channel(0), channel(1), channel(2)};
}

} // namespace cv::nick
