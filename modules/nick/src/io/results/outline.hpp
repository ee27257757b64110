// SPDX-License-Identifier: Apache-2.0
// An OCRResult as the tree that the output formats nest.
#pragma once

#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

struct OutlineLine
{
    TextBox line;
    std::vector<TextBox> words;
};

struct Paragraph
{
    Rect box;
    std::vector<OutlineLine> lines;
};

/// Throws if a word names a line that the result does not have.
std::vector<Paragraph> outlineOf(const OCRResult& page);

/// Throws unless the angle and the confidences are finite: no format can hold the others.
void checkNumbers(const OCRResult& page);

} // namespace cv::nick
