// SPDX-License-Identifier: Apache-2.0
// Cuts a plate's band into glyphs.
#pragma once

#include <vector>

#include "plate/alphabet.hpp"

namespace cv::nick {

struct Glyph
{
    Range columns; ///< in the band
    Likeness likeness;

    double bestLikeness() const;
};

/// The glyphs, from the left, when the ink is taken to end at `level`: from 0, its own grey, to 1, the paper's.
std::vector<Glyph> cutGlyphs(const Mat1b& band, double level);

} // namespace cv::nick
