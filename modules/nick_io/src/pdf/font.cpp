// SPDX-License-Identifier: Apache-2.0
#include "pdf/font.hpp"

#include <qpdf/QPDF.hh>

#include "pdf/spool.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick::pdf {
namespace {

constexpr unsigned FIRST_SURROGATE = 0xd800, SURROGATES = 0x800, REPLACEMENT = 0xfffd;

std::string shorts(const std::vector<int>& numbers)
{
    std::string bytes;
    for (const int number : numbers)
        bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
    return bytes;
}

std::string bigEndian(uint32_t number)
{
    return shorts({static_cast<int>(number >> 16), static_cast<int>(number & 0xffff)});
}

uint32_t checksumOf(const std::string& table)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < table.size(); i++)
        sum += uint32_t{static_cast<uchar>(table[i])} << (24 - 8 * (i % 4));
    return sum;
}

/** A TrueType file with the tables that a PDF needs, and 1000 units to the em. Glyph 1 is every character, 2 the blank
and 3 the space. Glyph 1 is a contour without area from corner to corner, since some readers select by a glyph's box. */
std::string trueTypeFile()
{
    const std::string outline = shorts({1, 0, -250, 500, 750, 1, 0, 0x0101, 0, 500, -250, 1000});
    const std::map<std::string, std::string> tables{
        {"cmap", shorts({0, 1, 3, 1, 0, 12, 4, 24, 0, 2, 2, 0, 0, -1, 0, -1, 1, 0})},
        {"glyf", outline},
        {"head",
         shorts({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, -250, 500, 750, 0, 8, 2, 0, 0})},
        {"hhea", shorts({1, 0, 750, -250, 0, 500, 0, 0, 500, 1, 0, 0, 0, 0, 0, 0, 0, 4})},
        {"hmtx", shorts({500, 0, 500, 0, 500, 0, 125, 0})},
        {"loca", shorts({0, 0, 12, 12, 12})},
        {"maxp", shorts({1, 0, 4, 2, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0})},
        {"post", shorts({3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})}};
    std::string directory = shorts({1, 0, 8, 128, 3, 0}), body;
    const size_t start = directory.size() + 16 * tables.size();
    size_t adjustment = 0;
    for (const auto& [tag, table] : tables)
    {
        adjustment = tag == "head" ? start + body.size() + 8 : adjustment;
        directory += tag + bigEndian(checksumOf(table)) + bigEndian(static_cast<uint32_t>(start + body.size())) +
                     bigEndian(static_cast<uint32_t>(table.size()));
        body += table + std::string((4 - table.size() % 4) % 4, '\0');
    }
    std::string file = directory + body;
    return file.replace(adjustment, 4, bigEndian(0xb1b0afba - checksumOf(file)));
}

std::string literalString(const std::string& bytes)
{
    std::string literal = "(";
    for (const char byte : bytes)
    {
        if (byte == '(' || byte == ')' || byte == '\\' || byte == '\r')
            literal += '\\';
        literal += byte == '\r' ? 'r' : byte;
    }
    return literal + ')';
}

std::vector<int> utf16Of(char32_t point)
{
    const auto number = static_cast<int>(point);
    return number < 0x10000 ? std::vector{number} : std::vector{0xd7c0 + (number >> 10), 0xdc00 + (number & 0x3ff)};
}

/// A CMap's lists hold at most 100 entries each.
std::string listed(const std::vector<std::string>& entries, const char* kind)
{
    std::string text;
    for (size_t first = 0; first < entries.size(); first += 100)
    {
        const size_t count = std::min<size_t>(entries.size() - first, 100);
        text += format("%zu begin%s\n", count, kind);
        for (size_t i = first; i < first + count; i++)
            text += entries[i];
        text += format("end%s\n", kind);
    }
    return text;
}

Object addDeflated(QPDF& document, const std::string& data)
{
    Object stream = document.newStream();
    stream.replaceStreamData(deflated(data), Object::newName("/FlateDecode"), Object::newNull());
    return stream;
}

} // namespace

unsigned InvisibleFont::codeOf(char32_t point)
{
    if (point > 0xffff && (beyond_.size() < SURROGATES || beyond_.count(point) != 0))
        return beyond_.emplace(point, FIRST_SURROGATE + beyond_.size()).first->second;
    const unsigned code = point > 0xffff ? REPLACEMENT : point;
    blocks_.insert(code >> 8);
    return code;
}

std::string InvisibleFont::literalOf(const std::u32string& text)
{
    std::vector<int> codes;
    for (const char32_t point : text)
        codes.push_back(static_cast<int>(codeOf(point)));
    return literalString(shorts(codes));
}

Object InvisibleFont::objectIn(QPDF& document)
{
    if (const auto known = objects_.find(&document); known != objects_.end())
        return known->second;
    Object descriptor =
        Object::parse("<< /Type /FontDescriptor /FontName /Invisible /Flags 4 /FontBBox [0 -250 500 750] "
                      "/Ascent 750 /Descent -250 /CapHeight 750 /ItalicAngle 0 /StemV 80 >>");
    const std::string file = trueTypeFile();
    descriptor.replaceKey("/FontFile2", addDeflated(document, file));
    descriptor.getKey("/FontFile2").getDict().replaceKey("/Length1", Object::newInteger(static_cast<int>(file.size())));

    std::vector<int> glyphs(0x10000, 1);
    glyphs[BLANK] = 2;
    glyphs[' '] = 3;
    Object shapes = Object::parse("<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Invisible /DW 500 /W [32 [125]] "
                                  "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>");
    shapes.replaceKey("/FontDescriptor", document.makeIndirectObject(descriptor));
    shapes.replaceKey("/CIDToGIDMap", addDeflated(document, shorts(glyphs)));

    Object font = Object::parse("<< /Type /Font /Subtype /Type0 /BaseFont /Invisible /Encoding /Identity-H >>");
    font.replaceKey("/DescendantFonts", Object::newArray({document.makeIndirectObject(shapes)}));
    return objects_[&document] = document.makeIndirectObject(font);
}

std::string InvisibleFont::unicodeMap() const
{
    std::vector<std::string> ranges, singles{"<0001> <0020>\n"};
    for (const unsigned block : blocks_)
    {
        const unsigned first = std::max(block << 8, unsigned{' '});
        ranges.push_back(format("<%04x> <%02xff> <%04x>\n", first, block, first));
    }
    for (const auto& [point, code] : beyond_)
        singles.push_back(format("<%04x> <%04x%04x>\n", code, utf16Of(point)[0], utf16Of(point)[1]));
    return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
           "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
           "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange <0000> <ffff> "
           "endcodespacerange\n" +
           listed(singles, "bfchar") + listed(ranges, "bfrange") +
           "endcmap CMapName currentdict /CMap defineresource pop end end\n";
}

void InvisibleFont::finish()
{
    const std::string map = unicodeMap();
    for (auto& [document, font] : objects_)
        font.replaceKey("/ToUnicode", addDeflated(*document, map));
}

std::string textStringOf(const std::u32string& text)
{
    std::string bytes = shorts({0xfeff});
    for (const char32_t point : text)
        bytes += shorts(utf16Of(point));
    return literalString(bytes);
}

} // namespace cv::nick::pdf
