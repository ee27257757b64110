// SPDX-License-Identifier: Apache-2.0
#include "results/structure.hpp"

#include <algorithm>

#include "support/images/checks.hpp"

namespace cv::nick {
namespace {

std::vector<std::vector<TextBox>> wordsByLine(const OCRResult& page)
{
    std::vector<std::vector<TextBox>> words(page.lines.size());
    for (const TextBox& word : page.words)
    {
        if (word.line < 0 || static_cast<size_t>(word.line) >= words.size())
            rejectArgument("OCRResult", "the line of the word '" + word.text + "'", std::to_string(word.line),
                           format("an index into its %zu lines", words.size()));
        words[word.line].push_back(word);
    }
    return words;
}

std::vector<Paragraph> paragraphsOf(const OCRResult& page, const std::vector<std::vector<TextBox>>& words, Range lines,
                                    float angle)
{
    std::vector<Paragraph> paragraphs;
    for (int i = lines.start; i < lines.end; i++)
    {
        if (words[i].empty())
            continue;
        if (paragraphs.empty() || page.lines[i].paragraph != paragraphs.back().lines.back().line.paragraph)
            paragraphs.emplace_back();
        paragraphs.back().box |= page.lines[i].box;
        paragraphs.back().lines.push_back({page.lines[i], words[i], angle});
    }
    return paragraphs;
}

/// If the caller has changed the words so that the cells no longer hold just those of their table, it keeps no cells.
void fillCells(RegionNode& table, const OCRResult& page)
{
    int64 missing = 0;
    for (const Paragraph& paragraph : table.paragraphs)
    {
        for (const LineNode& line : paragraph.lines)
            missing += static_cast<int64>(line.words.size());
    }
    for (auto& [cell, text] : table.cells)
    {
        missing -= cell.wordCount;
        for (int64 i = cell.firstWord; i < int64{cell.firstWord} + cell.wordCount; i++)
        {
            const int64 line = i >= 0 && i < static_cast<int64>(page.words.size()) ? page.words[i].line : -1;
            if (line < 0 || line < table.region.firstLine ||
                line >= int64{table.region.firstLine} + table.region.lineCount)
                return table.cells.clear();
            const TextBox& word = page.words[i];
            if (text.lines.empty() || text.lines.back().line.line != word.line)
                text.lines.push_back({{{}, {}, 0, word.line, word.paragraph}, {}, table.region.angle});
            text.lines.back().words.push_back(word);
            text.box |= text.lines.back().line.box |= word.box;
        }
    }
    if (missing != 0)
        table.cells.clear();
}

} // namespace

void checkNumbers(const OCRResult& page)
{
    double sum = double{page.angle} + page.confidence;
    for (const std::vector<TextBox>* pieces : {&page.lines, &page.words})
    {
        for (const TextBox& piece : *pieces)
            sum += piece.confidence;
    }
    for (const PageRegion& region : page.regions)
    {
        if (region.type < REGION_TEXT || region.type > REGION_UNREAD)
            rejectArgument("OCRResult", "the type of a region", std::to_string(region.type),
                           "a RegionType, from 0 to 4");
        if (region.role < ROLE_PARAGRAPH || region.role > ROLE_PAGE_FOOTER || region.level < 0 ||
            region.level > LOWEST_LEVEL)
            rejectArgument("OCRResult", "the role and the level of a region",
                           format("%d and %d", region.role, region.level),
                           "a RegionRole, from 0 to 7, and a level from 0 to 5");
        sum += double{region.angle} + region.letterHeight;
    }
    if (!std::isfinite(sum))
        rejectArgument("OCRResult", "an angle, a height or a confidence", numberText(sum), "finite");
}

std::vector<RegionNode> regionsOf(const OCRResult& page)
{
    const std::vector<std::vector<TextBox>> words = wordsByLine(page);
    std::vector<RegionNode> regions;
    std::vector<size_t> places;
    int next = 0;
    const auto addUnclaimed = [&](int end) {
        if (next >= end)
            return;
        PageRegion unclaimed;
        unclaimed.angle = page.angle;
        regions.push_back({unclaimed, paragraphsOf(page, words, Range(next, end), page.angle), {}});
        next = end;
    };
    for (const PageRegion& region : page.regions)
    {
        // A caller who has taken lines out of a result need not mend its regions.
        const int count = static_cast<int>(page.lines.size()), first = std::clamp(region.firstLine, next, count);
        addUnclaimed(first);
        next = static_cast<int>(std::clamp<int64>(int64{region.firstLine} + region.lineCount, first, count));
        places.push_back(regions.size());
        regions.push_back({region, paragraphsOf(page, words, Range(first, next), region.angle), {}});
    }
    addUnclaimed(static_cast<int>(page.lines.size()));

    for (const TableCell& cell : page.cells)
    {
        if (cell.region < 0 || static_cast<size_t>(cell.region) >= places.size())
            rejectArgument("OCRResult", "the region of the cell '" + cell.text + "'", std::to_string(cell.region),
                           format("an index into its %zu regions", places.size()));
        regions[places[cell.region]].cells.push_back({cell, {}});
    }
    for (RegionNode& region : regions)
        fillCells(region, page);
    return regions;
}

std::vector<Paragraph> outlineOf(const OCRResult& page)
{
    std::vector<Paragraph> paragraphs;
    for (const RegionNode& region : regionsOf(page))
        paragraphs.insert(paragraphs.end(), region.paragraphs.begin(), region.paragraphs.end());
    return paragraphs;
}

} // namespace cv::nick
