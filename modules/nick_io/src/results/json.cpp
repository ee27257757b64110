// SPDX-License-Identifier: Apache-2.0
// A page in the module's own JSON format.
#include <array>

#include <nlohmann/json.hpp>

#include "results/page_formats.hpp"
#include "results/structure.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& value)
{
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double rounded(double value)
{
    return std::round(100 * value) / 100;
}

Json boxOf(const Rect& box)
{
    return {box.x, box.y, box.width, box.height};
}

Json ofText(const TextBox& piece)
{
    Json fields{{"text", piece.text},
                {"box", boxOf(piece.box)},
                {"confidence", rounded(piece.confidence)},
                {"line", piece.line},
                {"paragraph", piece.paragraph}};
    if (!piece.language.empty())
        fields["language"] = piece.language;
    return fields;
}

Json ofRegion(const PageRegion& region)
{
    // By RegionType.
    static constexpr std::array TYPES{"text", "table", "picture", "rule", "unread"};
    Json fields{{"type", TYPES.at(region.type)}, {"box", boxOf(region.box)}};
    if (region.type == REGION_TEXT || region.type == REGION_TABLE)
        fields.update({{"firstLine", region.firstLine},
                       {"lineCount", region.lineCount},
                       {"angle", rounded(region.angle)},
                       {"letterHeight", rounded(region.letterHeight)},
                       {"lightOnDark", region.lightOnDark},
                       {"vertical", region.vertical}});
    if (region.type == REGION_TEXT)
        fields["role"] = ROLE_NAMES.at(region.role);
    if (region.level > 0)
        fields["level"] = region.level;
    if (region.type == REGION_TABLE)
        fields.update({{"rows", region.rows}, {"columns", region.columns}});
    return fields;
}

Json ofCell(const TableCell& cell)
{
    return {{"text", cell.text},
            {"box", boxOf(cell.box)},
            {"region", cell.region},
            {"row", cell.row},
            {"column", cell.column},
            {"rowSpan", cell.rowSpan},
            {"columnSpan", cell.columnSpan},
            {"firstWord", cell.firstWord},
            {"wordCount", cell.wordCount}};
}

} // namespace

std::string quoteJson(const std::string& text)
{
    return dumped(text);
}

void jsonPage(Stream& out, const NumberedPage& page)
{
    const OCRResult& result = page.result;
    out << (page.number > 1 ? ",\n" : "\n")
        << dumped({{"width", page.box().width},
                   {"height", page.box().height},
                   {"angle", rounded(result.angle)},
                   {"confidence", rounded(result.confidence)},
                   {"text", result.text},
                   {"lines", mapped(result.lines, ofText)},
                   {"words", mapped(result.words, ofText)},
                   {"regions", mapped(result.regions, ofRegion)},
                   {"cells", mapped(result.cells, ofCell)},
                   {"engine", result.engine},
                   {"otherLanguage", result.otherLanguage}});
}

} // namespace cv::nick
