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

/// The same words without their places along the line.
std::vector<TextBox> boxesOf(const Words& words);

/** Cuts the readings wherever all of them part two words, within `slack`, and takes for each piece the text with the
most confidence behind it. The first reading has words. */
Words vote(const std::vector<Words>& readings, float slack);

/// The same for a reading by each engine, whose confidences mean different things. The first has words.
Words betterOf(const Words& tesseract, const Words& network, float slack);

} // namespace cv::nick
