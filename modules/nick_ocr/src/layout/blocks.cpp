// SPDX-License-Identifier: Apache-2.0
#include "layout/blocks.hpp"

#include "layout/columns.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// A row as one phrase, with the height of its longest.
Phrase summaryOf(const Row& row, const std::vector<Phrase>& phrases)
{
    Phrase whole = phrases[*std::max_element(
        row.begin(), row.end(), [&](int a, int b) { return phrases[a].characters < phrases[b].characters; })];
    for (const int i : row)
        whole.box |= phrases[i].box;
    whole.left = phrases[row[0]].left;
    whole.continues = phrases[row[0]].continues;
    return whole;
}

/// Adds rows of text that follow each other, as one block or more.
void addText(const std::vector<Row>& rows, const std::vector<Phrase>& phrases, std::vector<Block>& blocks)
{
    // A new block starts at these ratios of letter heights (the second within a sentence), or after this many usual
    // line pitches. A new paragraph starts after fewer pitches, or at an indent of this many heights.
    constexpr float OTHER_SIZE = 1.45F, FAR_OTHER_SIZE = 1.9F, BLOCK_BREAK = 3.2F, PARAGRAPH_BREAK = 1.3F,
                    INDENT = 0.9F;
    const std::vector<Phrase> lines = mapped(rows, [&](const Row& row) { return summaryOf(row, phrases); });
    std::vector<float> pitches(lines.size());
    for (size_t i = 1; i < lines.size(); i++)
    {
        const Phrase &above = lines[i - 1], &line = lines[i];
        pitches[i] =
            (line.left - above.left - above.slope * (line.box.x - above.box.x)) / std::max(above.height, line.height);
    }
    const float usual =
        std::clamp(quantileOf(filtered(pitches, [](float pitch) { return pitch > 1; }), 0.35), 1.5F, 4.F);
    for (size_t i = 0; i < lines.size(); i++)
    {
        const Phrase &line = lines[i], &above = lines[i == 0 ? 0 : i - 1];
        const bool isIndented = line.box.x > above.box.x + INDENT * line.height && !line.continues &&
                                i + 1 < lines.size() && line.box.x > lines[i + 1].box.x + INDENT * line.height &&
                                rightOf(line.box) > rightOf(above.box) - line.height;
        const bool isOtherSize = ratioOf(line.height, above.height) > (line.continues ? FAR_OTHER_SIZE : OTHER_SIZE);
        const bool startsBlock =
            i == 0 || isOtherSize || line.isLight != above.isLight || pitches[i] > BLOCK_BREAK * usual;
        if (startsBlock)
            blocks.emplace_back();
        if (startsBlock || isIndented || pitches[i] > PARAGRAPH_BREAK * usual)
            blocks.back().paragraphs.emplace_back();
        blocks.back().paragraphs.back().push_back(rows[i]);
    }
}

/// The phrases that are in no table, and one phrase for each table.
std::vector<int> withTablesAsPhrases(std::vector<Phrase>& phrases, const std::vector<Table>& tables)
{
    std::vector<bool> inTable(phrases.size() + tables.size());
    for (const int number : indices(tables.size()))
    {
        Phrase whole;
        for (const Cell& cell : tables[number].cells)
        {
            for (const Row& row : cell.rows)
            {
                whole.height = phrases[row[0]].height;
                for (const int i : row)
                    inTable[i] = true;
            }
        }
        whole.box = tables[number].box;
        whole.left = whole.right = whole.box.y + whole.height;
        whole.kind = Phrase::TABLE;
        whole.table = number;
        phrases.push_back(whole);
    }
    return filtered(indices(phrases.size()), [&](int i) { return !inTable[i]; });
}

} // namespace

std::vector<Block> arrange(std::vector<Phrase> phrases, const Ruling& ruling, const std::vector<Box>& pictures,
                           bool findColumns)
{
    const std::vector<Table> tables = findColumns ? findRuledTables(ruling, phrases) : std::vector<Table>();
    std::vector<int> loose = withTablesAsPhrases(phrases, tables);
    const BoxIndex inTables(mapped(tables, [](const Table& table) { return table.box; }));
    const auto addObstacle = [&](const Box& box, Phrase::Kind kind) {
        Phrase obstacle;
        obstacle.kind = kind;
        obstacle.box = box;
        obstacle.left = obstacle.right = middleOf(box).y;
        loose.push_back(static_cast<int>(phrases.size()));
        phrases.push_back(obstacle);
    };
    for (const Box& picture : pictures)
        addObstacle(picture, Phrase::PICTURE);
    for (const Box& rule : filtered(ruling.across, [&](const Box& one) { return inTables.within(one).empty(); }))
        addObstacle(rule, Phrase::RULE);
    const std::vector<std::vector<int>> parts = findColumns ? splitIntoColumns(phrases, loose) : std::vector(1, loose);
    std::vector<Block> blocks;
    for (const std::vector<int>& part : parts)
    {
        const std::vector<Row> rows = rowsOf(
            phrases,
            filtered(part, [&](int i) { return phrases[i].kind == Phrase::TEXT || phrases[i].kind == Phrase::TABLE; }));
        std::vector<Row> text;
        for (size_t i = 0; i < rows.size();)
        {
            const int ruled = phrases[rows[i][0]].table;
            const std::optional<Table> table = ruled >= 0    ? tables[ruled]
                                               : findColumns ? findAlignedTable(rows, i, phrases)
                                                             : std::nullopt;
            if (!table)
            {
                text.push_back(rows[i++]);
                continue;
            }
            addText(std::exchange(text, {}), phrases, blocks);
            blocks.push_back({{}, table});
            i += ruled >= 0 ? 1 : table->size.height;
        }
        addText(text, phrases, blocks);
    }
    return blocks;
}

} // namespace cv::nick::layout
