// SPDX-License-Identifier: Apache-2.0
// Changes to one page of a PDF.
#pragma once

#include "opencv2/nick/result.hpp"
#include "pdf/font.hpp"
#include "pdf/pictures.hpp"
#include "pdf/rewriting.hpp"

namespace cv::nick::pdf {

/// Has the layers fill `place`, under all that the page has.
void drawUnder(const Object& page, const PageGeometry& place, const std::vector<Layer>& layers, const Spool& spool);

/// Gives the page the edited content, behind the operators in `setUp`.
void setContent(Object page, const Content& content, const Edit& edit, const std::string& setUp, const Spool& spool);

/// Draws a form under all that the page has.
void drawFormUnder(const Object& page, const Object& form, const Spool& spool);

/// Stores an image in grey or RGB, as a new page's would be. It must have no colour key.
void reencode(Object image, const Spool& spool);

/// Adds the words of `result`, which was read from a picture that fills `place`.
void addWords(const Object& page, const PageGeometry& place, const OCRResult& result, InvisibleFont& font,
              const Spool& spool);

/// Returns whether it had to turn the page.
bool turnUpright(Object page, const OCRResult& result);

void makeBlank(Object page);

} // namespace cv::nick::pdf
