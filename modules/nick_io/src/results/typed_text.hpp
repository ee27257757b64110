// SPDX-License-Identifier: Apache-2.0
// The words that a page holds as text, and which of them can be trusted.
#pragma once

#include "opencv2/nick/result.hpp"

namespace cv::nick {

struct TypedWord
{
    std::string text; ///< as its characters stand from the left
    Rect2d box;       ///< in a picture of the page
    int line, block;  ///< they only go up
    float confidence = 100;
};

/** Those that the `picture` shows whole, and that say what it shows. `type` is a picture of the typed text alone, and
`read` is what OCR has made of the picture. The words come back spelt in reading order. */
std::vector<TypedWord> soundWords(std::vector<TypedWord> words, const Mat& type, const Mat& picture,
                                  const OCRResult& read);

/// Those whose lines do not say something else than what was `read` in their place.
std::vector<TypedWord> relatedWords(std::vector<TypedWord> words, const OCRResult& read);

/// Puts `more` behind the `words`, with lines and blocks of their own.
void appendWords(std::vector<TypedWord>& words, const std::vector<TypedWord>& more);

/// Whether typed text can be the same as a word that was read, and is no watermark across it.
bool liesOn(const TypedWord& typed, const TextBox& word, const OCRResult& read);

/// Allows for the slips of OCR.
bool saysTheSame(const TypedWord& typed, const TextBox& word);

} // namespace cv::nick
