// SPDX-License-Identifier: Apache-2.0
// Puts the raised and lowered type of a line back among the words that an engine has read without it.
#pragma once

#include "layout/line.hpp"
#include "reading/vote.hpp"

namespace cv::nick {

/// The columns of the words that have one. Tesseract reads a fraction so, and its pieces may have run together.
std::vector<layout::Box> percentSignsOf(const Words& words);

/// A shift becomes a part of the word that it touches, or else a word. Only an exponent is written in raised digits.
Words withShifts(Words words, const layout::Line& line, const layout::Page& page);

} // namespace cv::nick
