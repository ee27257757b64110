// SPDX-License-Identifier: Apache-2.0
#include "support/text/text.hpp"

#include <locale>

#include <opencv2/core.hpp>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace cv::nick {
namespace {

constexpr char32_t REPLACEMENT = 0xfffd;

/// Calls `take` with each character and its bytes. The character is negative if they are not UTF-8.
template <class Take>
void forEachCharacter(const std::string& text, const Take& take)
{
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    for (int64_t at = 0, length = static_cast<int64_t>(text.size()); at < length;)
    {
        const int64_t start = at;
        UChar32 point = 0;
        U8_NEXT(bytes, at, length, point); // NOLINT(bugprone-inc-dec-in-conditions): it is a macro of ICU
        take(point, std::string_view(text).substr(start, at - start));
    }
}

} // namespace

std::u32string decodeUtf8(const std::string& text)
{
    std::u32string points;
    forEachCharacter(text,
                     [&](UChar32 point, std::string_view /*bytes*/) { points += point < 0 ? REPLACEMENT : point; });
    return points;
}

std::string encodeUtf8(const std::u32string& points)
{
    std::string text(U8_MAX_LENGTH * points.size(), '\0');
    size_t length = 0;
    for (const char32_t point : points)
        U8_APPEND_UNSAFE(text, length, point);
    text.resize(length);
    return text;
}

std::string escapeXml(const std::string& text)
{
    std::string escaped;
    for (const char32_t point : decodeUtf8(text))
    {
        if (std::u32string_view(U"<>&\"'\t\n\r").find(point) != std::u32string_view::npos)
            escaped += "&#" + std::to_string(static_cast<int>(point)) + ";";
        else
            escaped += encodeUtf8({point < ' ' || point == 0xfffe || point == 0xffff ? REPLACEMENT : point});
    }
    return escaped;
}

std::string escapeControls(const std::string& text)
{
    std::string escaped;
    forEachCharacter(text, [&](UChar32 point, std::string_view bytes) {
        const bool isHarmless = point >= 0 &&
                                (U_GET_GC_MASK(point) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) == 0 &&
                                !u_hasBinaryProperty(point, UCHAR_BIDI_CONTROL);
        for (const char byte : bytes)
            escaped += isHarmless ? std::string(1, byte) : format("\\x%02x", static_cast<uchar>(byte));
    });
    return escaped;
}

std::ostringstream neutralStream()
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << std::fixed;
    stream.precision(2);
    return stream;
}

} // namespace cv::nick
