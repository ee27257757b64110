// SPDX-License-Identifier: Apache-2.0
// A page in the module's own JSON format.
#include <array>

#include "base/text.hpp"
#include "io/results/outline.hpp"
#include "io/results/page_formats.hpp"

namespace cv::nick {
namespace {

void writeBox(Stream& out, const Rect& box)
{
    out << ", \"box\": [" << box.x << ", " << box.y << ", " << box.width << ", " << box.height << ']';
}

void writeFields(Stream& out, const TextBox& piece)
{
    writeBox(out << "\"text\": " << quoteJson(piece.text), piece.box);
    out << ", \"confidence\": " << piece.confidence << ", \"line\": " << piece.line
        << ", \"paragraph\": " << piece.paragraph;
    if (!piece.language.empty())
        out << ", \"language\": " << quoteJson(piece.language);
}

void writeFields(Stream& out, const PageRegion& region)
{
    // By RegionType.
    static constexpr std::array TYPES{"text", "table", "picture", "rule", "unread"};
    writeBox(out << "\"type\": " << quoteJson(TYPES.at(region.type)), region.box);
    if (region.type == REGION_TEXT || region.type == REGION_TABLE)
        out << ", \"firstLine\": " << region.firstLine << ", \"lineCount\": " << region.lineCount
            << ", \"angle\": " << region.angle << ", \"letterHeight\": " << region.letterHeight << std::boolalpha
            << ", \"lightOnDark\": " << region.lightOnDark << ", \"vertical\": " << region.vertical;
    if (region.type == REGION_TABLE)
        out << ", \"rows\": " << region.rows << ", \"columns\": " << region.columns;
}

void writeFields(Stream& out, const TableCell& cell)
{
    writeBox(out << "\"text\": " << quoteJson(cell.text), cell.box);
    out << ", \"region\": " << cell.region << ", \"row\": " << cell.row << ", \"column\": " << cell.column
        << ", \"rowSpan\": " << cell.rowSpan << ", \"columnSpan\": " << cell.columnSpan
        << ", \"firstWord\": " << cell.firstWord << ", \"wordCount\": " << cell.wordCount;
}

template <class Item>
void writeList(Stream& out, const char* name, const std::vector<Item>& items)
{
    out << ",\n \"" << name << "\": [";
    for (const Item& item : items)
    {
        writeFields(out << (&item == items.data() ? "" : ",") << "\n  {", item);
        out << '}';
    }
    out << ']';
}

} // namespace

void jsonPage(Stream& out, const NumberedPage& page)
{
    const OCRResult& result = page.result;
    out << (page.number > 1 ? ",\n" : "\n") << "{\"width\": " << page.box().width
        << ", \"height\": " << page.box().height << ", \"angle\": " << result.angle
        << ", \"confidence\": " << result.confidence << ",\n \"text\": " << quoteJson(result.text);
    writeList(out, "lines", result.lines);
    writeList(out, "words", result.words);
    writeList(out, "regions", result.regions);
    writeList(out, "cells", result.cells);
    out << '}';
}

} // namespace cv::nick
