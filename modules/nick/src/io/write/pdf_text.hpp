// SPDX-License-Identifier: Apache-2.0
// The invisible text of a PDF page.
//
// Tesseract's renderer cannot be used for it: it writes the coordinates of the prepared page, not the caller's, and
// knows only one resolution. The fonts here are Type 3 fonts with one empty glyph, a font for each 256 code points.
#pragma once

#include <set>
#include <string>

#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

/// Content that draws the words, in pixels from the page's lower left. Adds the fonts that it uses, as /F<n>, to
/// `fonts`.
std::string drawWords(const OCRResult& page, std::set<unsigned>& fonts);

/// The font's dictionary, given the numbers of the objects that hold emptyGlyph() and its unicodeMap().
std::string fontDictionary(size_t glyphObject, size_t mapObject);
std::string emptyGlyph();
std::string unicodeMap(unsigned font);

/// UTF-16, big-endian, in hexadecimal digits.
std::string utf16Digits(const std::u32string& points);

} // namespace cv::nick
