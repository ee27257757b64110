// SPDX-License-Identifier: Apache-2.0
// Finds the row of characters on a plate.
#pragma once

#include <optional>

#include <opencv2/core.hpp>

namespace cv::nick {

constexpr int GLYPH_HEIGHT = 48;
constexpr int BAND_MARGIN = 8;

/// The level strip through the characters, dark on light, GLYPH_HEIGHT high with BAND_MARGIN above and below.
struct Band
{
    Mat picture;
    Matx33d toSource;
};

std::optional<Band> findBand(const Mat& picture);

} // namespace cv::nick
