// SPDX-License-Identifier: Apache-2.0
// Tells a user who has named the wrong language which one the page is in.
#pragma once

#include "engines/engine.hpp"

namespace cv::nick {

/** Tesseract's name for the language of the page, or nothing if it is among those of the engines or cannot be told. In
the Latin script, the commonest words give it away. Other scripts are looked for only on a page that reads badly. */
std::string otherLanguageOf(const OCRResult& result, const Mat1b& binary, const Engines& engines);

} // namespace cv::nick
