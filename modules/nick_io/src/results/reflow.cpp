// SPDX-License-Identifier: Apache-2.0
#include "results/reflow.hpp"

#include "results/figures.hpp"
#include "support/images/checks.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"
#include "support/text/text_boxes.hpp"

namespace cv::nick {
namespace {

/// Runs lines together, and mends the words that were divided at their ends.
class Joiner
{
public:
    explicit Joiner(const OCRResult& page)
    {
        for (const TextBox& word : page.words)
            words_.insert(withoutStops(decodeUtf8(word.text)));
    }

    void join(std::string& text, const std::string& next, char between = ' ') const
    {
        if (text.empty() || next.empty())
            return void(text += next);
        const std::u32string last = decodeUtf8(text.substr(text.find_last_of(" \n") + 1)),
                             first = decodeUtf8(next.substr(0, next.find(' ')));
        if (last.size() < 2 || first.empty() || HYPHENS.find(last.back()) == HYPHENS.npos || !isLetter(last.end()[-2]))
            return void(text += (between == ' ' && areUnspaced(text, next) ? "" : std::string(1, between)) + next);
        // The hyphen is the word's own if the word has another, or if the page spells it so elsewhere.
        const bool isOwn = !isLowerCase(first[0]) && isLowerCase(last.end()[-2]);
        if (!isOwn && isLetter(first[0]) && countIf(last + first, [](char32_t point) { return point == '-'; }) <= 1 &&
            words_.count(withoutStops(last + first)) == 0)
            text.resize(text.size() - encodeUtf8({last.back()}).size());
        text += next;
    }

private:
    static constexpr std::u32string_view HYPHENS = U"-\u00ac\u00ad\u2010";

    static std::u32string withoutStops(const std::u32string& word)
    {
        return word.substr(0, word.find_last_not_of(U".,;:!?)") + 1);
    }

    std::set<std::u32string> words_;
};

float lengthOf(const Rect& box, float angle)
{
    return static_cast<float>(std::abs(std::remainder(angle, 180)) < 45 ? box.width : box.height);
}

/// Whether the words of a line stand as far apart as a label and its value.
bool hasTab(const LineNode& line, float letter)
{
    constexpr float TAB = 4; // in letters
    for (size_t i = 1; i < line.words.size(); i++)
    {
        const Rect &a = line.words[i - 1].box, &b = line.words[i].box;
        if (lengthOf(a | b, line.angle) - lengthOf(a, line.angle) - lengthOf(b, line.angle) > TAB * letter)
            return true;
    }
    return false;
}

std::string textOf(const Paragraph& paragraph, const PageRegion& region, const Joiner& joiner)
{
    // A line ends on purpose if it leaves room for the next word and for this many letters more.
    constexpr float SPARE = 6;
    const bool mayBreak = region.role == ROLE_PARAGRAPH && region.letterHeight > 0;
    std::string text;
    const LineNode* before = paragraph.lines.data();
    for (const LineNode& line : paragraph.lines)
    {
        const float room = lengthOf(paragraph.box, line.angle) - lengthOf(before->line.box, line.angle) -
                           lengthOf(line.words[0].box, line.angle);
        const bool isNew = room > SPARE * region.letterHeight || hasTab(*before, region.letterHeight) ||
                           hasTab(line, region.letterHeight);
        joiner.join(text, joinWords(line.words), mayBreak && isNew ? '\n' : ' ');
        before = &line;
    }
    return text;
}

Passage tableOf(const RegionNode& region, int pageWidth, const Joiner& joiner)
{
    // Those of a worksheet.
    constexpr int MAX_ROWS = 1 << 20, MAX_COLUMNS = 1 << 14;
    Passage table;
    table.pageWidth = pageWidth;
    for (const CellNode& node : region.cells)
    {
        TableCell& cell = table.cells.emplace_back(node.cell);
        if (std::min({cell.row, cell.column}) < 0 || std::min(cell.rowSpan, cell.columnSpan) < 1 ||
            cell.row > MAX_ROWS - cell.rowSpan || cell.column > MAX_COLUMNS - cell.columnSpan)
            rejectArgument("OCRResult", "the place of the cell '" + cell.text + "'",
                           format("%d, %d", cell.row, cell.column), "within a worksheet, with spans from 1");
        cell.text.clear();
        for (const LineNode& line : node.text.lines)
            joiner.join(cell.text, joinWords(line.words));
        cell.text = withSignAttached(cell.text);
        table.size = {std::max(table.size.width, cell.column + cell.columnSpan),
                      std::max(table.size.height, cell.row + cell.rowSpan)};
    }
    sortBy(table.cells, [](const TableCell& cell) { return std::pair(cell.row, cell.column); });
    return table;
}

std::vector<std::string> textsOfRow(const Passage& table, int row)
{
    return mapped(filtered(table.cells, [=](const TableCell& cell) { return cell.row == row; }),
                  [](const TableCell& cell) { return cell.text; });
}

/// Adds the table at the top of a page to the one at the foot of the last, if they have the same columns.
bool continueTable(Passage& table, const Passage& rest)
{
    // Without a repeated head, the tables are as wide to within this share of their pages.
    constexpr double SLACK = 0.06;
    constexpr int DEEPEST_HEAD = 3;
    const auto shareOf = [](const Passage& one) {
        Rect box;
        for (const TableCell& cell : one.cells)
            box |= cell.box;
        return 1.0 * box.width / std::max(one.pageWidth, 1);
    };
    // A head has no amounts. A row with some that comes again is an entry of its own.
    const auto hasAmounts = [&](int row) { return countIf(textsOfRow(rest, row), isAmount) > 0; };
    int head = 0;
    while (head < std::min({table.size.height, rest.size.height, DEEPEST_HEAD}) && !hasAmounts(head) &&
           textsOfRow(table, head) == textsOfRow(rest, head))
        head++;
    const bool hasOwnHead = countIf(textsOfRow(rest, 0), isFigure) == 0 &&
                            countIf(rest.cells, [](const TableCell& cell) { return isFigure(cell.text); }) > 0;
    if (table.size.width != rest.size.width ||
        (head == 0 && (hasOwnHead || std::abs(shareOf(table) - shareOf(rest)) > SLACK)) ||
        countIf(rest.cells, [&](const TableCell& cell) { return cell.row < head && cell.row + cell.rowSpan > head; }) >
            0)
        return false;
    for (const TableCell& cell : filtered(rest.cells, [&](const TableCell& one) { return one.row >= head; }))
        table.cells.emplace_back(cell).row += table.size.height - head;
    table.size.height += rest.size.height - head;
    return true;
}

/// Whether `next` goes on with the sentence that ends a column or a page.
bool goesOn(const Passage& last, const Passage& next)
{
    if (last.text.empty() || next.text.empty() || next.role != ROLE_PARAGRAPH ||
        (last.role != ROLE_PARAGRAPH && last.role != ROLE_LIST_ITEM))
        return false;
    return std::string_view(".!?:").find(last.text.back()) == std::string_view::npos &&
           isLowerCase(decodeUtf8(next.text)[0]);
}

/// Whether it has a small number at one of its ends, or the word for a page before one.
bool hasPageNumber(const LineNode& line)
{
    const auto isNumber = [](const std::string& text) {
        const bool isRoman = text.find_first_not_of("ivxl") == std::string::npos;
        return text.size() <= 7 && (isRoman || (isFigure(text) && text.find_first_of(".,") == std::string::npos) ||
                                    (text.find_first_not_of("-/0123456789") == std::string::npos && text.size() > 1));
    };
    const std::vector<TextBox> words = filtered(line.words, [](const TextBox& word) { return word.text != "-"; });
    return !words.empty() && (isNumber(words.front().text) || isNumber(words.back().text));
}

} // namespace

std::vector<Passage> Reflow::add(const OCRResult& page)
{
    checkNumbers(page);
    const std::vector<RegionNode> regions = regionsOf(page);
    const Joiner joiner(page);
    const auto isMargin = [](const RegionNode& node) { return node.region.role >= ROLE_PAGE_HEADER; };
    const bool isNumbered = countIf(regions, [&](const RegionNode& node) {
                                return isMargin(node) && countIf(node.paragraphs, [](const Paragraph& one) {
                                                             return hasPageNumber(one.lines[0]);
                                                         }) > 0;
                            }) > 0;
    std::vector<Passage> done = finish();
    bool isAtTop = true;
    Rect before;
    for (const RegionNode& node : regions)
    {
        if (const Passage table = tableOf(node, page.imageSize.width, joiner);
            table.isTable() && !(std::exchange(isAtTop, false) && !done.empty() && done.back().isTable() &&
                                 continueTable(done.back(), table)))
            done.push_back(table);
        for (const Paragraph& paragraph : node.cells.empty() ? node.paragraphs : std::vector<Paragraph>())
        {
            const Passage passage{isMargin(node) ? int{ROLE_PARAGRAPH} : node.region.role,
                                  node.region.level,
                                  textOf(paragraph, node.region, joiner),
                                  {},
                                  {},
                                  0};
            // The name on a letter looks like a running head, so one is left out only if its page is numbered or it
            // recurs.
            std::string letters = passage.text;
            letters.erase(std::remove_if(letters.begin(), letters.end(), [](char c) { return c >= '0' && c <= '9'; }),
                          letters.end());
            if (isMargin(node) && (!margins_.insert(letters).second || isNumbered))
                continue;
            if ((isAtTop || paragraph.box.y < before.y) && !done.empty() && goesOn(done.back(), passage))
                joiner.join(done.back().text, passage.text);
            else
                done.push_back(passage);
            isAtTop = false;
            before = paragraph.box;
        }
    }
    if (!done.empty())
    {
        waiting_.push_back(std::move(done.back()));
        done.pop_back();
    }
    return done;
}

} // namespace cv::nick
