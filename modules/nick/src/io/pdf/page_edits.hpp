// SPDX-License-Identifier: Apache-2.0
// Changes to one page of a PDF.
#pragma once

#include "io/pdf/content.hpp"
#include "io/pdf/font.hpp"
#include "io/pdf/pictures.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick::pdf {

/// For a new page.
void fillWith(const Object& page, const std::vector<Layer>& layers, const Spool& spool);

/// Stores the large images of a scan as this PdfPicture. Returns whether there were any to change.
bool restyleImages(const Content& content, int style, const Spool& spool);

/// False for a mask, and for an image whose own samples say where it is transparent.
bool canReencode(const PlacedImage& placed);
/// Stores an image in grey or RGB as this PdfPicture.
void reencode(Object image, int style, const Spool& spool);

/// Adds the words of `result`, which was read from the page as it is shown, except those that lie on `visibleText`.
/// Returns whether there were any.
bool addWords(Object page, OCRResult result, const std::vector<Matx33d>& visibleText, InvisibleFont& font,
              const Spool& spool);

/// Returns whether it had to turn the page.
bool turnUpright(Object page, const OCRResult& result);

void makeBlank(Object page);

} // namespace cv::nick::pdf
