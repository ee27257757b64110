// SPDX-License-Identifier: Apache-2.0
// Chooses among several readings of the same words.
#pragma once

#include "engines/engine.hpp"

namespace cv::nick {

struct PlacedWord
{
    TextBox word;
    float left = 0, right = 0; ///< along its line
};

using Words = std::vector<PlacedWord>;

/// The same words without their places along the line.
std::vector<TextBox> boxesOf(const Words& words);

/// What each of some readings has in one stretch of a line.
using Piece = std::vector<Words>;

/// Cuts the readings wherever all of them part two words, within `slack`. All run from the left, and the first has
/// words.
std::vector<Piece> piecesOf(const std::vector<Words>& readings, float slack);

/// Takes for each piece the text with the most confidence behind it.
Words vote(const std::vector<Words>& readings, float slack);

/** Gives the network's `words` the opening marks that Tesseract has read and that the network cannot write, such as the
low quotation marks of German. The network has left them out, or put a look-alike in their place. */
Words withMarksOf(const Words& tesseract, Words words, const Network& network);

} // namespace cv::nick
