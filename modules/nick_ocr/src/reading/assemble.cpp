// SPDX-License-Identifier: Apache-2.0
#include "reading/assemble.hpp"

#include "layout/blocks.hpp"
#include "reading/result_builder.hpp"
#include "reading/spacing.hpp"
#include "reading/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

bool isLight(const Line& line, const Page& page)
{
    if (line.letters.empty())
        return page.cells.at(line.mapping->toSource(middleOf(line.box)), CELL_LIGHT_TEXT);
    const Shape& letter = page.shapes[line.letters[line.letters.size() / 2]];
    return letter.inverted != page.cells.at(middleOf(letter.box), CELL_LIGHT_TEXT);
}

Phrase phraseOf(const Reading& reading, const Page& page)
{
    const Line& line = reading.line;
    const Characters characters(reading.read.text);
    Phrase phrase;
    phrase.box = line.box;
    phrase.height = std::max(line.ascent, line.height);
    phrase.left = line.baseline.at(line.box.x) - phrase.height / 2;
    phrase.right = line.baseline.at(rightOf(line.box)) - phrase.height / 2;
    phrase.slope = line.trend;
    phrase.characters = characters.all + characters.cjkLetters;
    phrase.words = static_cast<int>(reading.read.words.size());
    phrase.isNumber = characters.digits > characters.letters;
    phrase.continues = characters.startsLowerCase;
    phrase.isLabel = reading.read.text.back() == ':';
    phrase.isLight = isLight(line, page);
    return phrase;
}

Box mirrored(const Box& box)
{
    return {-rightOf(box), box.y, box.width, box.height};
}

/// Adds the blocks of one passage to a result.
class PassageWriter
{
public:
    PassageWriter(const Page& page, const Passage& passage, Flow flow, ResultBuilder& builder)
        : page_(page), passage_(passage), flow_(flow), builder_(builder),
          pitch_(flow == Flow::FIXED_WIDTH ? pitchOf(passage) : 0)
    {
        int lead = 0;
        for (const Reading& reading : passage.readings)
        {
            const Characters characters(reading.read.text);
            lead += 2 * characters.rightToLeft - characters.letters;
        }
        rightToLeft_ = lead > 0;
    }

    void write(Ruling ruling, const std::vector<Rect>& pictures)
    {
        std::vector<Phrase> phrases =
            mapped(passage_.readings, [&](const Reading& reading) { return phraseOf(reading, page_); });
        std::vector<Box> obstacles =
            mapped(pictures, [&](const Rect& picture) { return passage_.plane->boxFromSource(picture); });
        if (rightToLeft_)
        {
            for (Phrase& phrase : phrases)
            {
                phrase.box = mirrored(phrase.box);
                std::swap(phrase.left, phrase.right);
                phrase.slope = -phrase.slope;
            }
            for (std::vector<Box>* boxes : {&ruling.across, &ruling.down, &obstacles})
                *boxes = mapped(*boxes, mirrored);
        }
        for (const Block& block : arrange(phrases, ruling, obstacles, flow_ == Flow::COLUMNS))
            block.table ? writeTable(*block.table) : writeText(block.paragraphs);
    }

private:
    /// The region that holds these rows, without its box.
    PageRegion regionOf(const std::vector<Row>& rows) const
    {
        std::vector<std::pair<float, float>> heights, slopes, light, vertical;
        const Line& first = passage_.readings[rows[0][0]].line;
        for (const Row& row : rows)
        {
            for (const int i : row)
            {
                const Line& line = passage_.readings[i].line;
                const float rise = line.baseline.at(rightOf(line.box)) - line.baseline.at(line.box.x);
                heights.emplace_back(line.ascent, line.length());
                slopes.emplace_back(rise / line.box.width, line.length());
                light.emplace_back(isLight(line, page_), line.length());
                vertical.emplace_back(passage_.readings[i].read.vertical, line.length());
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

    void append(ReadLine& line, const Row& row) const
    {
        for (const int i : row)
        {
            const ReadLine& part = passage_.readings[i].read;
            line.text += (line.text.empty() ? "" : " ") + part.text;
            line.words.insert(line.words.end(), part.words.begin(), part.words.end());
        }
    }

    void writeText(const std::vector<Paragraph>& paragraphs)
    {
        std::vector<Row> rows;
        for (const Paragraph& paragraph : paragraphs)
            rows.insert(rows.end(), paragraph.begin(), paragraph.end());
        builder_.startRegion(regionOf(rows));
        for (const Paragraph& paragraph : paragraphs)
        {
            for (const Row& row : paragraph)
            {
                ReadLine line;
                line.startsParagraph = &row == paragraph.data();
                append(line, row);
                if (pitch_ > 0)
                    line.text = spacedOut(line.words, *passage_.plane, pitch_);
                builder_.addLine(line);
            }
        }
    }

    void writeTable(const Table& table)
    {
        std::vector<Row> rows;
        for (const Cell& cell : table.cells)
            rows.insert(rows.end(), cell.rows.begin(), cell.rows.end());
        PageRegion region = regionOf(rows);
        region.type = REGION_TABLE;
        region.rows = table.size.height;
        region.columns = table.size.width;
        builder_.startRegion(region);

        // A row of the table is one line of text, unless a cell has several.
        ReadLine line;
        for (const Cell& cell : table.cells)
        {
            if (&cell != table.cells.data() && cell.place.y != (&cell - 1)->place.y)
                builder_.addLine(std::exchange(line, {}));
            TableCell result;
            result.box = passage_.plane->boxInSource(rightToLeft_ ? mirrored(cell.box) : cell.box);
            result.row = cell.place.y;
            result.column = cell.place.x;
            result.rowSpan = cell.place.height;
            result.columnSpan = cell.place.width;
            result.firstWord = static_cast<int>(line.words.size());
            for (const Row& row : cell.rows)
            {
                ReadLine own;
                append(own, row);
                result.text += (result.text.empty() ? "" : "\n") + own.text;
                result.wordCount += static_cast<int>(own.words.size());
            }
            builder_.addCell(result);
            for (const Row& row : cell.rows)
            {
                if (&row != cell.rows.data())
                    builder_.addLine(std::exchange(line, {}));
                append(line, row);
            }
        }
        builder_.addLine(line);
    }

    const Page& page_;
    const Passage& passage_;
    Flow flow_;
    ResultBuilder& builder_;
    float pitch_;
    bool rightToLeft_ = false;
};

/// The long rules that belong to no table or picture, in the source.
std::vector<Rect> looseRules(const Page& page, const Transcript& transcript, const std::vector<PageRegion>& regions)
{
    constexpr float MIN_LENGTH = 6; // in letter sizes
    const BoxIndex owners(mapped(filtered(regions, [](const PageRegion& region) { return region.type != REGION_TEXT; }),
                                 [](const PageRegion& region) { return Box(region.box); }));
    const std::vector<Box> rules =
        filtered(joined(std::vector{transcript.ruling.across, transcript.ruling.down}),
                 [&](const Box& rule) { return longerSide(rule) >= MIN_LENGTH * page.letterSize; });
    return filtered(
        mapped(rules, [&](const Box& rule) { return transcript.main.plane->boxInSource(rule); }),
        [&](const Rect& rule) { return owners.within(grown(Box(middleOf(rule), Size2f()), 4, 4)).empty(); });
}

/// The angle of the page's middle. Vertical writing lies on its side in its plane.
float angleOf(const Passage& passage, Size source)
{
    const Point2f middle = passage.plane->fromSource(Point2f(Size2f(source)) / 2);
    const int vertical = countIf(passage.readings, [](const Reading& reading) { return reading.read.vertical; });
    const bool isVertical = 2 * static_cast<size_t>(vertical) > passage.readings.size();
    return passage.plane->angleInSource(middle, middle + (isVertical ? Point2f(0, -16) : Point2f(16, 0)));
}

} // namespace

OCRResult assemble(const Page& page, const Transcript& transcript, Flow flow)
{
    ResultBuilder builder(page.grey.size());
    const Passage& main = transcript.main;
    PassageWriter(page, main, flow, builder).write(transcript.ruling, transcript.pictures);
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
    add(REGION_RULE, looseRules(page, transcript, builder.regions()));
    add(REGION_UNREAD, transcript.unread);
    return builder.finish(angleOf(main, page.grey.size()));
}

} // namespace cv::nick
