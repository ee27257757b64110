// SPDX-License-Identifier: Apache-2.0
// From the lines that a recogniser has read to an OCRResult.
#pragma once

#include <vector>

#include "ocr/page.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

/// Boxes are in the prepared page.
struct ReadLine
{
    std::string text;
    std::vector<TextBox> words;
    bool startsParagraph = false;
};

/// The mean of the words' confidences, weighted by their length; 0 without words.
float meanConfidence(const std::vector<TextBox>& words);

/// The line's confidence, less for scraps: a row of strokes on their side reads quite surely as = or -.
double legibilityOf(const ReadLine& line);

/// Drops what stamps, signatures and stains were read as. A page that is mostly unsure is left as it is.
void dropJunkLines(std::vector<ReadLine>& lines);

OCRResult assemble(const std::vector<ReadLine>& lines, const Page& page, Size source);

} // namespace cv::nick
