// SPDX-License-Identifier: Apache-2.0
// The invisible text of a PDF's page. It is made from an OCRResult, so any engine can fill it.
#pragma once

#include "opencv2/nick/result.hpp"
#include "pdf/font.hpp"

namespace cv::nick::pdf {

/** Content that draws the words with the font of that name. Its units are the result's pixels, counted from the lower
left. It is empty if there are no words. */
std::string drawWords(const OCRResult& page, InvisibleFont& font, const std::string& fontName);

} // namespace cv::nick::pdf
