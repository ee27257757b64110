// SPDX-License-Identifier: Apache-2.0
// Text that is safe to put into other formats. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <sstream>
#include <string>

namespace cv::nick {

std::u32string decodeUtf8(const std::string& text);
std::string encodeUtf8(const std::u32string& points);

/// For element content and quoted attributes. Characters that XML forbids become U+FFFD.
std::string escapeXml(const std::string& text);

/// For a terminal or a log. Control characters, marks that turn the text round, and bytes that are not UTF-8 become
/// \xNN.
std::string escapeControls(const std::string& text);

/// A stream that writes numbers alike in every locale, with two decimals.
std::ostringstream neutralStream();

} // namespace cv::nick
