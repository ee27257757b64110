// SPDX-License-Identifier: Apache-2.0
// What the writing systems differ in.
#pragma once

#include "support/text/text.hpp"

namespace cv::nick {

inline bool isWithin(char32_t point, char32_t first, char32_t last)
{
    return point >= first && point <= last;
}

/// Or an accent.
bool isLetter(char32_t point);
bool isLowerCase(char32_t point);

/// Of Hebrew, Arabic and their neighbours; their digits run from the left.
bool isRightToLeft(char32_t point);

/// Whether most of the letters are written from the right.
bool readsFromRight(const std::string& text);

/// Of Chinese or Japanese, with their punctuation.
bool isHanOrKana(char32_t point);

/// Whether these words follow each other without a space. Neither is empty.
bool areUnspaced(const std::string& first, const std::string& second);

/// The characters of a word in a line that runs from the right, as they stand from the left.
std::u32string inVisualOrder(const std::u32string& word);

} // namespace cv::nick
