// SPDX-License-Identifier: Apache-2.0
// Changes to one page of a PDF. Other pages may share its resources, and stay as they are.
#pragma once

#include "io/pdf/content.hpp"
#include "io/pdf/font.hpp"
#include "io/pdf/pictures.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick::pdf {

/// Draws the layers over all that the page has, and drops its own images.
void coverWith(Object page, const Content& content, const std::vector<Layer>& layers, const Spool& spool);

/** Adds the words of `result`, which was read from the page as it is shown, but for those that lie on `typed` text.
Returns whether there were any. */
bool addWords(Object page, OCRResult result, const std::vector<Rect2d>& typed, InvisibleFont& font, const Spool& spool);

/// Returns whether it had to turn the page.
bool turnUpright(Object page, const OCRResult& result);

void makeBlank(Object page);

} // namespace cv::nick::pdf
