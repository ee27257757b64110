// SPDX-License-Identifier: Apache-2.0
// One encoder for each format. Images are 8-bit grey or BGR.
#pragma once

#include <memory>

#include "io/write/draft.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

class Encoder
{
public:
    virtual ~Encoder() = default;
    virtual void addPage(const Mat& image, Size2f dpi, const OCRResult& text) = 0;
    virtual void finish() {}
};

std::unique_ptr<Encoder> makePdfEncoder(Draft& draft, const std::string& title);
std::unique_ptr<Encoder> makeTiffEncoder(Draft& draft);

void encodePng(Draft& draft, const Mat& image, Size2f dpi);

} // namespace cv::nick
