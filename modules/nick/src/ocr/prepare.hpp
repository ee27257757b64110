// SPDX-License-Identifier: Apache-2.0
// From the caller's image to the page that Tesseract reads.
#pragma once

#include <functional>

#include "ocr/page.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

constexpr int MAX_OCR_SIDE = INT16_MAX - 1; // the coordinates of Tesseract and of OpenCV's warps are shorts

/// How sure the recogniser is of one line of a page, from 0 to 100.
using LineReader = std::function<double(const Page& line)>;

/// The picture is empty if there is nothing to read.
Page preparePage(InputArray image, Size2f dpi, const OCRParams& params, const LineReader& readLine);

} // namespace cv::nick
