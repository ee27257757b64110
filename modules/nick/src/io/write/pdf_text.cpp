// SPDX-License-Identifier: Apache-2.0
#include "io/write/pdf_text.hpp"

#include <cmath>

#include "base/text.hpp"
#include "document/geometry.hpp"
#include "io/results/outline.hpp"

namespace cv::nick {
namespace {

// The glyph is half as wide as the font is high, and a quarter of it hangs below the baseline.
constexpr double GLYPH_WIDTH = 0.5, DESCENT = 0.25;

/// The length and the height of a word that is turned along `direction` and has the upright box `box`.
Size2d extentOf(const Rect& box, Point2d direction)
{
    const bool across = std::abs(direction.x) >= std::abs(direction.y);
    const double length = across ? box.width : box.height, height = across ? box.height : box.width;
    const double slope = std::abs(across ? direction.y / direction.x : direction.x / direction.y);
    return {std::max(length, 1.0), std::max({height - slope * length, height / 3, 1.0})};
}

} // namespace

std::string drawWords(const OCRResult& page, std::set<unsigned>& fonts)
{
    std::ostringstream out = neutralStream();
    out << "BT 3 Tr\n";
    for (const Paragraph& paragraph : outlineOf(page))
    {
        for (const auto& [line, words, angle] : paragraph.lines)
        {
            const Point2d along(std::cos(angle * CV_PI / 180), std::sin(angle * CV_PI / 180)), down(-along.y, along.x);
            // One size and one baseline for the line, or readers would take its words for several lines.
            double size = 0;
            for (const TextBox& word : words)
                size = std::max(size, extentOf(word.box, along).height);
            for (const TextBox& word : words)
            {
                const std::u32string points = decodeUtf8(word.text);
                const double length = extentOf(word.box, along).width;
                const double position = (centreOf(word.box) - centreOf(line.box)).dot(along) - length / 2;
                const Point2d start = centreOf(line.box) + along * position + down * size * (0.5 - DESCENT);
                const double width = length / GLYPH_WIDTH / static_cast<double>(std::max<size_t>(points.size(), 1));
                out << along.x * width << ' ' << -along.y * width << ' ' << -down.x * size << ' ' << down.y * size
                    << ' ' << start.x << ' ' << page.imageSize.height - start.y << " Tm";
                unsigned font = UINT_MAX;
                for (const char32_t point : points + U' ')
                {
                    if (point >> 8 != font)
                    {
                        out << (font == UINT_MAX ? "" : "> Tj") << " /F" << (point >> 8) << " 1 Tf <";
                        font = point >> 8;
                        fonts.insert(font);
                    }
                    out << format("%02x", static_cast<unsigned>(point & 0xff));
                }
                out << "> Tj\n";
            }
        }
    }
    out << "ET\n";
    return out.str();
}

std::string fontDictionary(size_t glyphObject, size_t mapObject)
{
    std::string names, widths;
    for (int code = 0; code < 256; code++)
    {
        names += "/none";
        widths += "500 ";
    }
    return format("<< /Type /Font /Subtype /Type3 /FontBBox [0 -250 500 750] /FontMatrix [0.001 0 0 0.001 0 0] "
                  "/CharProcs << /none %zu 0 R >> /ToUnicode %zu 0 R /FirstChar 0 /LastChar 255\n",
                  glyphObject, mapObject) +
           "/Encoding << /Differences [0 " + names + "] >>\n/Widths [" + widths + "] >>";
}

std::string emptyGlyph()
{
    return "500 0 0 -250 500 750 d1";
}

std::string unicodeMap(unsigned font)
{
    return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Words def /CMapType 2 def\n"
           "1 begincodespacerange <00> <ff> endcodespacerange\n1 beginbfrange <00> <ff> <" +
           utf16Digits({static_cast<char32_t>(font << 8)}) +
           "> endbfrange\nendcmap CMapName currentdict /CMap defineresource pop end end";
}

std::string utf16Digits(const std::u32string& points)
{
    std::string digits;
    for (const unsigned point : points)
        digits += point < 0x10000 ? format("%04x", point)
                                  : format("%04x%04x", 0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff));
    return digits;
}

} // namespace cv::nick
