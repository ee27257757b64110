// SPDX-License-Identifier: Apache-2.0
// Text that is safe to put into other formats. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <sstream>
#include <string>

namespace cv::nick {

std::u32string decodeUtf8(const std::string& text);

/// For element content and quoted attributes. Characters that XML forbids become U+FFFD.
std::string escapeXml(const std::string& text);

/// With its quotes.
std::string quoteJson(const std::string& text);

/// A stream that writes numbers alike in every locale, with two decimals.
std::ostringstream neutralStream();

} // namespace cv::nick
