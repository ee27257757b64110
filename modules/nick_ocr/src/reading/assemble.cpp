// SPDX-License-Identifier: Apache-2.0
#include "reading/assemble.hpp"

#include "engines/words.hpp"
#include <map>

#include "order/blocks.hpp"
#include "reading/result_builder.hpp"
#include "reading/spacing.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

Box mirrored(const Box& box)
{
    return {-rightOf(box), box.y, box.width, box.height};
}

/// The level of a heading that begins with this phrase. A number such as 2.1 tells it, and otherwise its size does.
int levelOf(const Phrase& first, float usualHeight)
{
    // The least sizes of the first two levels, over that of the running text.
    constexpr float FIRST = 1.45F, SECOND = 1.15F;
    constexpr int LOWEST = 5;
    const std::string number = first.text.substr(0, first.text.find(' '));
    if (number.find_first_not_of("0123456789.") == std::string::npos && number.find('.') <= 2)
        return std::min(1 + static_cast<int>(std::count(number.begin(), number.end() - 1, '.')), LOWEST);
    return first.height > FIRST * usualHeight || (number.size() <= 2 && Characters(number).letters == 0) ? 1
           : first.height > SECOND * usualHeight                                                         ? 2
                                                                                                         : 3;
}

/// Adds the blocks of one passage to a result.
class PassageWriter
{
public:
    PassageWriter(const Page& page, const Passage& passage, Flow flow, ResultBuilder& builder)
        : passage_(passage), flow_(flow), builder_(builder),
          pitch_(flow == Flow::FIXED_WIDTH ? pitchOf(passage) : 0), sheet_{
                                                                        joinAtSpaces(placesOf(passage.readings, page)),
                                                                        {},
                                                                        {},
                                                                        passage.plane->boxFromSource(
                                                                            Box(Point2f(), Size2f(page.grey.size())))}
    {
        int lead = 0;
        for (const Reading& reading : passage.readings)
        {
            const Characters characters(reading.read().text);
            lead += 2 * characters.rightToLeft - characters.letters;
            for (const PlacedWord& placed : reading.words)
                words_.push_back(placed.word);
        }
        rightToLeft_ = lead > 0;
        usualHeight_ = usualHeightOf(sheet_.phrases);
    }

    void write(const Ruling& ruling, const std::vector<Rect>& pictures)
    {
        sheet_.ruling = ruling;
        sheet_.pictures = mapped(pictures, [&](const Rect& picture) { return passage_.plane->boxFromSource(picture); });
        if (rightToLeft_)
        {
            for (Phrase& phrase : sheet_.phrases)
            {
                phrase.box = mirrored(phrase.box);
                std::swap(phrase.left, phrase.right);
                phrase.slope = -phrase.slope;
            }
            for (std::vector<Box>* boxes : {&sheet_.ruling.across, &sheet_.ruling.down, &sheet_.pictures})
                *boxes = mapped(*boxes, mirrored);
            sheet_.bounds = mirrored(sheet_.bounds);
        }
        const std::vector<Block> blocks = flow_ == Flow::COLUMNS ? arrange(sheet_) : arrangeInRows(sheet_.phrases);
        for (auto first = blocks.begin(), end = first; first != blocks.end(); first = end)
        {
            for (end = first + 1; end != blocks.end() && sharesRegion(end[-1], *end);)
                ++end;
            first->table ? writeTable(*first->table, first->rows) : writeText({first, end});
        }
    }

private:
    /// Whether both are paragraphs, and the second follows closely in the same column.
    bool sharesRegion(const Block& above, const Block& block) const
    {
        // The greatest ratio of their letters, and the most white between them, in heights.
        constexpr float OTHER_SIZE = 1.45F, BREAK = 4;
        if (above.table || block.table || above.role != block.role || block.role == ROLE_HEADING)
            return false;
        const Phrase &last = sheet_.phrases[above.rows.back()[0]], &first = sheet_.phrases[block.rows[0][0]];
        const float drop = (first.left - last.left) / first.height;
        return last.isLight == first.isLight && ratioOf(last.height, first.height) < OTHER_SIZE && drop > 0 &&
               drop < 1 + BREAK && overlapX(last.box, first.box) > -BREAK * first.height;
    }

    /// The region that holds these rows, without its box.
    PageRegion regionOf(const std::vector<Row>& rows) const
    {
        std::vector<std::pair<float, float>> heights, slopes, light, vertical;
        const Line& first = passage_.readings[sheet_.phrases[rows[0][0]].line].line;
        for (const Row& row : rows)
        {
            for (const int i : row)
            {
                const Phrase& phrase = sheet_.phrases[i];
                const Line& line = passage_.readings[phrase.line].line;
                const float rise = line.baseline.at(rightOf(line.box)) - line.baseline.at(line.box.x);
                heights.emplace_back(line.ascent, phrase.box.width / phrase.height);
                slopes.emplace_back(rise / line.box.width, phrase.box.width / phrase.height);
                light.emplace_back(phrase.isLight, phrase.box.width / phrase.height);
                vertical.emplace_back(passage_.readings[phrase.line].vertical, phrase.box.width / phrase.height);
            }
        }
        const Mapping& plane = *passage_.plane;
        const Point2f middle = middleOf(first.box);
        PageRegion region;
        region.angle = plane.angleInSource(middle, middle + 16 * Point2f(1, weightedMedian(slopes)));
        region.letterHeight = static_cast<float>(
            norm(plane.toSource(middle + Point2f(0, weightedMedian(heights))) - plane.toSource(middle)));
        region.lightOnDark = weightedMedian(light) > 0;
        region.vertical = weightedMedian(vertical) > 0;
        return region;
    }

    /// The words of one reading keep the engine's order, which knows where a line changes its direction.
    std::vector<int> wordsOf(const Row& row) const
    {
        std::vector<int> words;
        for (size_t i = 0, start = 0; i < row.size(); i++)
        {
            const Phrase& phrase = sheet_.phrases[row[i]];
            start = i > 0 && sheet_.phrases[row[i - 1]].line == phrase.line ? start : words.size();
            words.insert(words.end(), phrase.words.begin(), phrase.words.end());
            std::sort(words.data() + start, words.data() + words.size());
        }
        return words;
    }

    ReadLine lineOf(const Row& row) const
    {
        const std::vector<TextBox> words = mapped(wordsOf(row), [&](int i) { return words_[i]; });
        return {joinWords(words), words};
    }

    void writeText(const std::vector<Block>& paragraphs)
    {
        PageRegion region = regionOf(joined(mapped(paragraphs, [](const Block& block) { return block.rows; })));
        region.role = paragraphs[0].role;
        region.level =
            region.role == ROLE_HEADING ? levelOf(sheet_.phrases[paragraphs[0].rows[0][0]], usualHeight_) : 0;
        builder_.startRegion(region);
        for (const Block& paragraph : paragraphs)
        {
            for (const Row& row : paragraph.rows)
            {
                ReadLine line = lineOf(row);
                line.startsParagraph = &row == paragraph.rows.data();
                if (pitch_ > 0)
                    line.text = spacedOut(line.words, *passage_.plane, pitch_);
                builder_.addLine(line);
            }
        }
    }

    /// A row of the table is one line of text, unless a cell has several.
    static std::vector<Row> linesOfCells(const Table& table)
    {
        std::vector<Row> lines(1);
        for (const Cell& cell : table.cells)
        {
            if (&cell != table.cells.data() && cell.place.y != (&cell - 1)->place.y)
                lines.emplace_back();
            for (const Row& row : cell.rows)
            {
                if (&row != cell.rows.data())
                    lines.emplace_back();
                lines.back().insert(lines.back().end(), row.begin(), row.end());
            }
        }
        return filtered(lines, [](const Row& line) { return !line.empty(); });
    }

    void writeTable(const Table& table, const std::vector<Row>& across)
    {
        const std::vector<Row> rows = across.empty() ? linesOfCells(table) : across;
        PageRegion region = regionOf(rows);
        region.type = REGION_TABLE;
        region.rows = table.size.height;
        region.columns = table.size.width;
        builder_.startRegion(region);
        std::map<int, int> cellOf; // by the number of a word
        std::vector<TableCell> cells;
        for (const Cell& cell : table.cells)
        {
            TableCell& result = cells.emplace_back();
            result.box = passage_.plane->boxInSource(rightToLeft_ ? mirrored(cell.box) : cell.box);
            std::tie(result.row, result.column, result.rowSpan, result.columnSpan) =
                std::tie(cell.place.y, cell.place.x, cell.place.height, cell.place.width);
            for (const Row& row : cell.rows)
            {
                result.text += (result.text.empty() ? "" : "\n") + lineOf(row).text;
                for (const int word : wordsOf(row))
                    cellOf[word] = static_cast<int>(cells.size()) - 1;
            }
        }
        for (const Row& row : rows)
            builder_.addLine(lineOf(row));
        builder_.addCells(cells, mapped(joined(mapped(rows, [&](const Row& row) { return wordsOf(row); })),
                                        [&](int word) { return cellOf[word]; }));
    }

    const Passage& passage_;
    Flow flow_;
    ResultBuilder& builder_;
    float pitch_;
    Sheet sheet_;
    std::vector<TextBox> words_;
    bool rightToLeft_ = false;
    float usualHeight_ = 0;
};

/// The long rules that belong to no table or picture, in the source.
std::vector<Rect> looseRules(const PageAnalysis& analysis, const std::vector<PageRegion>& regions)
{
    constexpr float MIN_LENGTH = 6; // in letter sizes
    const BoxIndex owners(mapped(filtered(regions, [](const PageRegion& region) { return region.type != REGION_TEXT; }),
                                 [](const PageRegion& region) { return Box(region.box); }));
    const std::vector<Box> rules =
        filtered(joined(std::vector{analysis.ruling.across, analysis.ruling.down}),
                 [&](const Box& rule) { return longerSide(rule) >= MIN_LENGTH * analysis.page.letterSize; });
    return filtered(
        mapped(rules, [&](const Box& rule) { return analysis.plane->boxInSource(rule); }),
        [&](const Rect& rule) { return owners.within(grown(Box(middleOf(rule), Size2f()), 4, 4)).empty(); });
}

/// The angle of the page's middle. Vertical writing lies on its side in its plane.
float angleOf(const Passage& passage, Size source)
{
    const Point2f middle = passage.plane->fromSource(Point2f(Size2f(source)) / 2);
    const int vertical = countIf(passage.readings, [](const Reading& reading) { return reading.vertical; });
    const bool isVertical = 2 * static_cast<size_t>(vertical) > passage.readings.size();
    return passage.plane->angleInSource(middle, middle + (isVertical ? Point2f(0, -16) : Point2f(16, 0)));
}

/// Short labels that run up or down among the text, such as the heads of narrow columns, are read in their place.
void takeInLabels(Transcript& transcript)
{
    constexpr size_t MOST_WORDS = 3;
    Passage& main = transcript.main;
    Box text;
    for (const Reading& reading : main.readings)
        text |= reading.line.box;
    const auto staysAside = [&](const Reading& label) {
        Rect inSource;
        for (const PlacedWord& placed : label.words)
            inSource |= placed.word.box;
        const Box box = main.plane->boxFromSource(inSource);
        if (label.words.size() > MOST_WORDS || box.height < 1.5F * box.width ||
            !grown(text, 0, box.height).contains(middleOf(box)))
            return true;
        main.readings.push_back({lineAlong(main.plane, {box.x, bottomOf(box)}, box.br(), label.line.ascent),
                                 mapped(label.words, [&](const PlacedWord& placed) {
                                     return PlacedWord{placed.word, box.x, rightOf(box)};
                                 })});
        return false;
    };
    for (Passage& aside : transcript.asides)
        aside.readings = filtered(aside.readings, staysAside);
}

} // namespace

std::vector<Phrase> placesOf(const std::vector<Reading>& readings, const Page& page)
{
    std::vector<Phrase> places;
    for (const int i : indices(readings.size()))
    {
        const Line& line = readings[i].line;
        std::vector<Phrase> own;
        for (const PlacedWord& placed : readings[i].words)
        {
            Phrase& place = own.emplace_back(phraseOf(line, placed));
            place.line = i;
            place.words = {static_cast<int>(places.size() + own.size()) - 1};
            place.isLight = page.cells.at(middleOf(placed.word.box), CELL_LIGHT_TEXT);
            place.weight = median(
                mapped(filtered(line.letters, [&](int k) { return !(page.shapes[k].box & placed.word.box).empty(); }),
                       [&](int k) { return page.shapes[k].meanRun(); }));
        }
        sortBy(own, [](const Phrase& place) { return place.box.x; });
        places.insert(places.end(), own.begin(), own.end());
    }
    return places;
}

OCRResult assemble(const PageAnalysis& analysis, Transcript transcript, Flow flow)
{
    const Page& page = analysis.page;
    takeInLabels(transcript);
    ResultBuilder builder(page.grey.size());
    const Passage& main = transcript.main;
    PassageWriter(page, main, flow, builder).write(analysis.ruling, transcript.pictures);
    for (const Passage& aside : transcript.asides)
        PassageWriter(page, aside, flow, builder).write({}, {});

    const auto add = [&](int type, std::vector<Rect> boxes) {
        sortBy(boxes, [&](const Rect& box) { return main.plane->boxFromSource(box).y; });
        for (const Rect& box : boxes)
        {
            PageRegion region;
            region.type = type;
            region.box = box;
            builder.startRegion(region);
        }
    };
    add(REGION_PICTURE, transcript.pictures);
    add(REGION_RULE, looseRules(analysis, builder.regions()));
    add(REGION_UNREAD, transcript.unread);
    return builder.finish(angleOf(main, page.grey.size()));
}

} // namespace cv::nick
