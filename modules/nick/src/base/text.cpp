// SPDX-License-Identifier: Apache-2.0
#include "base/text.hpp"

#include <array>
#include <filesystem>
#include <locale>

#include <opencv2/core.hpp>

namespace cv::nick {
namespace {

constexpr char32_t REPLACEMENT = 0xfffd;

std::string encodeUtf8(char32_t point)
{
    const int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    static constexpr std::array<char32_t, 4> LEADS{0, 0xc0, 0xe0, 0xf0};
    std::string bytes(1, static_cast<char>(LEADS.at(following) | point >> 6 * following));
    for (int i = following - 1; i >= 0; i--)
        bytes += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
    return bytes;
}

} // namespace

std::u32string decodeUtf8(const std::string& text)
{
    std::u32string points;
    for (size_t at = 0; at < text.size();)
    {
        const auto lead = static_cast<uchar>(text[at]);
        const size_t length = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        const std::string bytes = text.substr(at, length);
        char32_t point = length == 1 ? lead : lead & 0x7f >> length;
        for (size_t i = 1; i < bytes.size(); i++)
            point = point << 6 | (static_cast<uchar>(bytes[i]) & 0x3f);
        // Only the shortest well-formed sequence encodes back to itself.
        const bool valid = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff) && encodeUtf8(point) == bytes;
        points += valid ? point : REPLACEMENT;
        at += valid ? length : 1;
    }
    return points;
}

std::string encodeUtf8(const std::u32string& points)
{
    return std::filesystem::path(points).u8string();
}

std::string escapeXml(const std::string& text)
{
    std::string escaped;
    for (const char32_t point : decodeUtf8(text))
    {
        if (std::u32string_view(U"<>&\"'\t\n\r").find(point) != std::u32string_view::npos)
            escaped += "&#" + std::to_string(static_cast<int>(point)) + ";";
        else
            escaped += encodeUtf8(point < ' ' || point == 0xfffe || point == 0xffff ? REPLACEMENT : point);
    }
    return escaped;
}

std::string quoteJson(const std::string& text)
{
    std::string quoted = "\"";
    for (const char32_t point : decodeUtf8(text))
    {
        if (point == '"' || point == '\\' || point == '\n')
            quoted += {'\\', point == '\n' ? 'n' : static_cast<char>(point)};
        else
            quoted += point < ' ' ? format("\\u%04x", static_cast<unsigned>(point)) : encodeUtf8(point);
    }
    return quoted + '"';
}

std::string escapeControls(const std::string& text)
{
    std::string escaped;
    size_t at = 0;
    for (const char32_t point : decodeUtf8(text))
    {
        const std::string bytes = encodeUtf8(point);
        const bool isValid = text.compare(at, bytes.size(), bytes) == 0;
        const bool isControl = point < ' ' || (point >= 0x7f && point <= 0x9f) ||
                               (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
        for (const size_t end = at + (isValid ? bytes.size() : 1); at < end; at++)
            escaped +=
                isValid && !isControl ? std::string(1, text[at]) : format("\\x%02x", static_cast<uchar>(text[at]));
    }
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
