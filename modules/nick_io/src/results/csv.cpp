// SPDX-License-Identifier: Apache-2.0
// A table as CSV.
#include "results/figures.hpp"
#include "results/passage_formats.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

/// Whether a spreadsheet would run a field that holds this.
bool isFormula(const std::u32string& text)
{
    const size_t first = text.find_first_not_of(U" \"");
    if (first == std::u32string::npos || first + 1 == text.size())
        return false;
    // Some spreadsheets also take the full-width forms of these signs.
    return std::u32string_view(U"=+-@\uff1d\uff0b\uff0d\uff20").find(text[first]) != std::u32string_view::npos &&
           !((text[0] == '-' || text[0] == '+') && isFigure("-" + encodeUtf8(text.substr(1))));
}

std::string fieldOf(const std::string& text)
{
    std::u32string points = decodeUtf8(text), field;
    std::replace_if(
        points.begin(), points.end(), [](char32_t point) { return point < ' '; }, U' ');
    // Where lists are written with semicolons, a spreadsheet starts a new field after each.
    for (size_t start = 0, end = 0; start < points.size(); start = end + 1)
    {
        end = std::min(points.find(U';', start), points.size());
        field += (isFormula(points.substr(start, end - start)) ? U"'" : U"") + points.substr(start, end + 1 - start);
    }
    if (field.find_first_of(U",\";") == std::u32string::npos)
        return encodeUtf8(field);
    std::u32string quoted = U"\"";
    for (const char32_t point : field)
        quoted.append(point == '"' ? 2 : 1, point);
    return encodeUtf8(quoted) + '"';
}

} // namespace

std::string csvOf(const Passage& table)
{
    std::string records;
    for (const std::vector<std::string>& row : fieldsOf(table))
    {
        // An empty record would end the table.
        if (countIf(row, [](const std::string& text) { return !text.empty(); }) == 0)
            continue;
        for (const std::string& text : row)
            records += fieldOf(text) + (&text == &row.back() ? "\r\n" : ",");
    }
    return records;
}

} // namespace cv::nick
