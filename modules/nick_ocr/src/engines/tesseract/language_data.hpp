// SPDX-License-Identifier: Apache-2.0
// Where Tesseract's `.traineddata` files are, and how they are read.
#pragma once

#include <string>

#include <tesseract/baseapi.h>

namespace cv::nick {

/** The folder that TESSDATA_PREFIX names; or else `tessdata` beside this library, as in the wheel, if that has all the
languages. It is empty for Tesseract's own folder. */
std::string findLanguageFolder(const std::string& languages);

/// For TessBaseAPI::Init(). It is null where Tesseract can open every file itself.
tesseract::FileReader languageReader();

} // namespace cv::nick
