// SPDX-License-Identifier: Apache-2.0
// A passage as GitHub Flavored Markdown.
#include "results/passage_formats.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

constexpr const char* DIGITS = "0123456789";

/// So that nothing within a line is markup or a link.
std::string escaped(const std::string& text)
{
    const std::u32string points = decodeUtf8(text);
    const bool hasMath = std::count(points.begin(), points.end(), U'$') > 1;
    std::u32string safe;
    for (size_t i = 0; i < points.size(); i++)
    {
        const char32_t point = points[i] < ' ' ? U' ' : points[i], next = i + 1 < points.size() ? points[i + 1] : U' ';
        const auto isW = [&](size_t back) { return i >= back && (points[i - back] == 'w' || points[i - back] == 'W'); };
        if (std::u32string_view(U"\\`*_[]<>|~#").find(point) != std::u32string_view::npos ||
            (point == '$' && hasMath) || (point == '&' && next != ' ') ||
            (point == ':' && (next == '/' || isLetter(next))))
            safe += U'\\';
        // No backslash keeps an address from becoming a link, but a comment inside it does.
        if ((point == '@' && next != ' ') || (point == '.' && isW(1) && isW(2) && isW(3)))
            safe += U"<!---->";
        safe += point;
    }
    return encodeUtf8(safe);
}

/// The length of the number, such as "12." or "3)", that would start an item of a list; or 0.
size_t numberAt(const std::string& line)
{
    const size_t end = line.find_first_not_of(DIGITS);
    const bool isMarker = end > 0 && end <= 9 && (line[end] == '.' || line[end] == ')') &&
                          (end + 1 == line.size() || line[end + 1] == ' ');
    return isMarker ? end + 1 : 0;
}

/// The same for a whole line, whose start could also make a list, a rule or a heading of the line above.
std::string escapedLine(const std::string& text)
{
    std::string line = escaped(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
    if (const size_t length = numberAt(line); length > 0)
        return line.insert(length - 1, "\\");
    const bool isMarker =
        line.rfind("- ", 0) == 0 || line.rfind("+ ", 0) == 0 || line.find_first_not_of("-+=: ") == std::string::npos;
    return (isMarker && !line.empty() ? "\\" : "") + line;
}

std::string itemOf(const std::string& text)
{
    if (const size_t length = numberAt(text); length > 0)
        return text.substr(0, length) + " " + escapedLine(text.substr(length));
    // A minus before a figure is no bullet.
    const std::u32string points = decodeUtf8(text);
    const bool hasBullet =
        points.size() > 2 && points[1] == ' ' &&
        std::u32string_view(U"\u2022\u25a0\u25aa\u25cf\u00b7*-\u2013").find(points[0]) != std::u32string_view::npos &&
        !(points[0] == '-' && isWithin(points[2], '0', '9'));
    return "- " + escapedLine(hasBullet ? encodeUtf8(points.substr(2)) : text);
}

std::string pipeTableOf(const Passage& table)
{
    std::string text;
    for (const std::vector<std::string>& row : fieldsOf(table))
    {
        const bool isHead = text.empty();
        for (const std::string& field : row)
            text += "| " + escaped(field) + " ";
        text += "|\n";
        for (size_t i = 0; isHead && i <= row.size(); i++)
            text += i < row.size() ? "|---" : "|\n";
    }
    return text;
}

std::string htmlTableOf(const Passage& table)
{
    std::string text = "<table>\n";
    auto cell = table.cells.begin();
    for (int row = 0; row < table.size.height; row++)
    {
        text += "<tr>";
        for (; cell != table.cells.end() && cell->row == row; ++cell)
        {
            std::string content = cell->text;
            std::replace_if(
                content.begin(), content.end(), [](uchar c) { return c < ' '; }, ' ');
            text += "<td" + (cell->rowSpan > 1 ? format(" rowspan=\"%d\"", cell->rowSpan) : "") +
                    (cell->columnSpan > 1 ? format(" colspan=\"%d\"", cell->columnSpan) : "") + ">" +
                    escapeXml(content) + "</td>";
        }
        text += "</tr>\n";
    }
    return text + "</table>\n";
}

} // namespace

std::string markdownOf(const Passage& passage)
{
    if (passage.isTable())
        return countIf(passage.cells, [](const TableCell& cell) { return cell.rowSpan > 1 || cell.columnSpan > 1; }) > 0
                   ? htmlTableOf(passage)
                   : pipeTableOf(passage);
    if (passage.role == ROLE_TITLE || passage.role == ROLE_HEADING)
        return std::string(passage.role == ROLE_TITLE ? 1 : 1 + std::max(passage.level, 1), '#') + " " +
               escaped(passage.text) + "\n";
    if (passage.role == ROLE_LIST_ITEM)
        return itemOf(passage.text) + "\n";
    std::string text;
    std::istringstream lines(passage.text);
    for (std::string line; std::getline(lines, line);)
        text += (text.empty() ? "" : "  \n") + escapedLine(line);
    return text + "\n";
}

} // namespace cv::nick
