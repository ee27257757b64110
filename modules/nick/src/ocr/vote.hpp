// SPDX-License-Identifier: Apache-2.0
// Chooses among several readings of the same words.
#pragma once

#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

struct PlacedWord
{
    TextBox word;
    float left = 0, right = 0; ///< along its line
};

/// Sorted from the left.
using Words = std::vector<PlacedWord>;

/** Cuts the readings wherever all of them part two words, within `slack`, and takes for each piece the text with the
most confidence behind it. The first reading has words. */
Words vote(const std::vector<Words>& readings, float slack);

} // namespace cv::nick
