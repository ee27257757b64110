// SPDX-License-Identifier: Apache-2.0
// One page in each of the formats that nest their parts.
#pragma once

#include <ostream>

#include "opencv2/nick/result.hpp"

namespace cv::nick {

using Stream = std::ostream;

/// Pages are numbered from 1.
struct NumberedPage
{
    const OCRResult& result;
    size_t number;
    const std::string& source;

    Rect box() const { return {Point(), result.imageSize}; }
};

void hocrPage(Stream& out, const NumberedPage& page);
void altoPage(Stream& out, const NumberedPage& page);
/// The roles that the blocks of altoPage() refer to.
std::string altoTags();
void jsonPage(Stream& out, const NumberedPage& page);

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string quoteJson(const std::string& text);

} // namespace cv::nick
