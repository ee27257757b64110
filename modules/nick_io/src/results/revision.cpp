// SPDX-License-Identifier: Apache-2.0
#include "results/revision.hpp"

#include <map>
#include <optional>

#include "results/structure.hpp"
#include "support/images/boxes.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"
#include "support/text/text_boxes.hpp"

namespace cv::nick {
namespace {

using namespace layout;

constexpr int NO_CELL = -1;

struct Word
{
    TextBox word;
    int cell;
};

struct Line
{
    TextBox line;
    size_t region;
    double order; ///< in its region
    std::vector<Word> words = {};
    bool isChanged = true;
};

struct Region
{
    PageRegion region;
    double order;
    std::vector<TableCell> cells = {};
    std::vector<size_t> lines = {};
};

struct Place
{
    size_t line;
    int cell;
};

bool holdsText(const PageRegion& region)
{
    return region.type == REGION_TEXT || region.type == REGION_TABLE;
}

/// Type that is many times as high as the region's letters is a watermark across it.
bool couldHold(const PageRegion& region, const Box& word)
{
    constexpr float WATERMARK = 5;
    return region.letterHeight <= 0 || std::min(word.width, word.height) <= WATERMARK * region.letterHeight;
}

Point2f directionOf(const PageRegion& region)
{
    return {std::cos(region.angle * float{CV_PI / 180}), std::sin(region.angle * float{CV_PI / 180})};
}

/// In a line that runs from the right, numbers and Latin names keep their order.
void putInReadingOrder(std::vector<Word>& words, Point2f along)
{
    std::string text;
    for (const Word& one : words)
        text += one.word.text;
    const bool isFromRight = readsFromRight(text);
    sortBy(words, [&](const Word& one) {
        return std::pair(one.cell, middleOf(one.word.box).dot(along) * (isFromRight ? -1.F : 1.F));
    });
    for (auto start = words.begin(); isFromRight && start != words.end();)
    {
        const auto end = std::find_if(start, words.end(), [&](const Word& one) {
            const std::u32string points = decodeUtf8(one.word.text);
            return one.cell != start->cell || readsFromRight(one.word.text) ||
                   std::none_of(points.begin(), points.end(), isLetter);
        });
        std::reverse(start, end);
        start = end == start ? end + 1 : end;
    }
}

class Revision
{
public:
    explicit Revision(const OCRResult& read) : read_(read), places_(read.words.size())
    {
        const std::vector<RegionNode> structure = regionsOf(read);
        for (size_t i = 0; i < read.words.size(); i++)
            places_[i] = {static_cast<size_t>(read.words[i].line), NO_CELL};
        for (const TextBox& line : read.lines)
            lines_.push_back({line, 0, static_cast<double>(lines_.size()), {}, false});
        for (const RegionNode& given : structure)
        {
            Region& region = regions_.emplace_back(Region{given.region, static_cast<double>(regions_.size())});
            for (const Paragraph& paragraph : given.paragraphs)
            {
                for (const LineNode& line : paragraph.lines)
                    lines_[region.lines.emplace_back(line.words.front().line)].region = regions_.size() - 1;
            }
            for (const CellNode& one : given.cells)
            {
                for (int i = 0; i < one.cell.wordCount; i++)
                    places_[one.cell.firstWord + i].cell = static_cast<int>(region.cells.size());
                region.cells.push_back(one.cell);
            }
        }
        paragraphs_ = read.lines.empty() ? 0 : read.lines.back().paragraph + 1;
    }

    /// Marks the words that the typed ones replace.
    void addTyped(const std::vector<TypedWord>& typed, const std::vector<bool>& liesBeneath, std::vector<bool>& dropped)
    {
        constexpr double COVERED = 0.3; // of a word that was read
        const BoxIndex index(mapped(read_.words, [](const TextBox& word) { return Box(word.box); }));
        const BoxIndex typedIndex(mapped(typed, [](const TypedWord& word) { return Box(word.box); }));
        std::vector<double> covered(read_.words.size());
        std::vector<std::optional<Place>> found(typed.size());
        std::vector<bool> crossesAWord(typed.size());
        for (size_t i = 0; i < typed.size(); i++)
        {
            double most = 0;
            for (const int k : index.within(typed[i].box))
            {
                const double shared = (typed[i].box & Rect2d(read_.words[k].box)).area();
                const bool isOther = liesBeneath[k] && !saysTheSame(typed[i], read_.words[k]);
                crossesAWord[i] = crossesAWord[i] || (isOther && shared > COVERED * read_.words[k].box.area());
                if (isOther || !liesOn(typed[i], read_.words[k], read_))
                    continue;
                covered[k] += shared;
                if (shared > most &&
                    isOnOneRow(typed[i].box, read_.words[k].box, regions_[lines_[places_[k].line].region]))
                    std::tie(most, found[i]) = std::pair(shared, places_[k]);
            }
        }
        for (size_t k = 0; k < dropped.size(); k++)
            dropped[k] = dropped[k] || (covered[k] > 0 && covered[k] >= COVERED * read_.words[k].box.area());
        for (size_t start = 0, end = 0; start < typed.size(); start = end)
        {
            Rect2d box;
            for (; end < typed.size() && typed[end].line == typed[start].line; end++)
                box |= typed[end].box;
            const auto first =
                std::find_if(&found[start], found.data() + end, [](const auto& one) { return one.has_value(); });
            // A word that OCR has missed goes with its neighbour.
            std::optional<Place> place = first != found.data() + end ? *first : std::nullopt;
            if (standsApart(typed, typedIndex, crossesAWord, {static_cast<int>(start), static_cast<int>(end)}, place))
            {
                const Place own = placeInBlock(box, typed[start], typed[end - 1], static_cast<double>(regions_.size()));
                std::for_each(&typed[start], typed.data() + end, [&](const TypedWord& word) { add(word, own); });
                continue;
            }
            place = place ? place : placeInTable(typed[start].box, std::nullopt);
            Place now = place ? *place : placeOfLine(box, typed[start], typed[end - 1]);
            for (size_t i = start; i < end; i++)
            {
                // Within one region of text, the words of a typed line stay together.
                if (const Place own = found[i].value_or(now);
                    own.cell != NO_CELL || lines_[own.line].region != lines_[now.line].region)
                    now = own;
                now = placeInTable(typed[i].box, now).value_or(now);
                add(typed[i], now);
            }
        }
        for (Region& one : regions_)
        {
            double area = 0;
            for (const int i :
                 one.region.type == REGION_UNREAD ? typedIndex.within(one.region.box) : std::vector<int>())
                area += (typed[i].box & Rect2d(one.region.box)).area();
            if (area > COVERED * one.region.box.area())
                one.region.type = REGION_TEXT; // without lines, so it is left out
        }
    }

    OCRResult finish(const std::vector<bool>& dropped)
    {
        for (size_t i = 0; i < read_.words.size(); i++)
        {
            Line& line = lines_[places_[i].line];
            line.isChanged = line.isChanged || dropped[i];
            if (!dropped[i])
                line.words.push_back({read_.words[i], places_[i].cell});
        }
        OCRResult result;
        result.imageSize = read_.imageSize;
        result.angle = read_.angle;
        result.engine = read_.engine;
        result.otherLanguage = read_.otherLanguage;
        sortBy(regions_, [](const Region& one) { return std::pair(!holdsText(one.region), one.order); });
        for (Region& region : regions_)
            write(region, result);
        result.confidence = meanConfidence(result.words);
        return result;
    }

private:
    static bool isOnOneRow(const Box& typed, const Box& other, const Region& region)
    {
        const Point2f along = directionOf(region.region);
        const float height = std::abs(along.x) > std::abs(along.y) ? typed.height : typed.width;
        const Point2f apart = middleOf(typed) - middleOf(other);
        return std::abs(std::abs(along.x) > std::abs(along.y) ? apart.y : apart.x) < 0.6F * height;
    }

    /// A line that lies across smaller words, or that runs against or off the line where it was `found`, is no part of
    /// those.
    bool standsApart(const std::vector<TypedWord>& typed, const BoxIndex& index, const std::vector<bool>& crossesAWord,
                     Range line, const std::optional<Place>& found) const
    {
        constexpr double ACROSS = 0.3; // of the smaller word
        const auto sizeOf = [&](int i) { return std::pair(std::min(typed[i].box.width, typed[i].box.height), i); };
        double across = 0;
        for (int i = line.start; i < line.end; i++)
        {
            const auto liesUnder = [&](int k) {
                return typed[k].line != typed[i].line && sizeOf(k) < sizeOf(i) &&
                       (typed[k].box & typed[i].box).area() > ACROSS * typed[k].box.area();
            };
            across += crossesAWord[i] || countIf(index.within(typed[i].box), liesUnder) > 0 ? 1 : 0;
        }
        const Point2f run = middleOf(typed[line.end - 1].box) - middleOf(typed[line.start].box);
        const Point2f along = found ? directionOf(regions_[lines_[found->line].region].region) : Point2f();
        return 2 * across >= line.size() || run.dot(along) < 0 || std::abs(run.cross(along)) > sizeOf(line.start).first;
    }

    void add(const TypedWord& typed, const Place& place)
    {
        Line& line = lines_[place.line];
        TextBox word(typed.text, Rect(typed.box) & Rect(Point(), read_.imageSize), typed.confidence);
        word.language = line.line.language;
        line.words.push_back({word, place.cell});
        line.isChanged = true;
    }

    size_t addLine(size_t region, double order, const Rect& box, int paragraph)
    {
        lines_.push_back({{"", box, 0, 0, paragraph}, region, order});
        return regions_[region].lines.emplace_back(lines_.size() - 1);
    }

    /// The line of a region that stands beside this box, or else a new one in its place from the top.
    size_t lineAt(size_t region, const Box& box)
    {
        double order = -1;
        int paragraph = lines_[regions_[region].lines.front()].line.paragraph;
        for (const size_t i : regions_[region].lines)
        {
            if (isOnOneRow(box, lines_[i].line.box, regions_[region]))
                return i;
            if (middleOf(lines_[i].line.box).y < middleOf(box).y && lines_[i].order >= order)
                std::tie(order, paragraph) = std::pair(lines_[i].order, lines_[i].line.paragraph);
        }
        return addLine(region, order, box, paragraph);
    }

    /// Nothing if the box lies in no cell, or in the one that is `known`.
    std::optional<Place> placeInTable(const Box& box, const std::optional<Place>& known)
    {
        const auto holds = [&](const auto& part) { return Box(part.box).contains(middleOf(box)); };
        for (size_t r = 0; r < regions_.size(); r++)
        {
            const std::vector<TableCell>& cells = regions_[r].cells;
            if (cells.empty() || regions_[r].lines.empty() || !holds(regions_[r].region) ||
                !couldHold(regions_[r].region, box))
                continue;
            if (known && lines_[known->line].region == r && holds(cells[known->cell]))
                return std::nullopt;
            if (const auto cell = std::find_if(cells.begin(), cells.end(), holds); cell != cells.end())
                return Place{lineOfCell(r, *cell, box), static_cast<int>(cell - cells.begin())};
        }
        return std::nullopt;
    }

    /// The words of a cell have to follow each other, so a word can only join a line that the cell is or would be on.
    size_t lineOfCell(size_t region, const TableCell& cell, const Box& box)
    {
        std::optional<std::pair<float, size_t>> nearest;
        const int first = cell.firstWord - (cell.wordCount == 0 ? 1 : 0),
                  last = first + std::max(cell.wordCount - 1, 0);
        for (int i = std::max(first, 0);
             i <= last + (cell.wordCount == 0 ? 1 : 0) && i < static_cast<int>(places_.size()); i++)
        {
            const bool isInRow =
                lines_[places_[i].line].region == region && regions_[region].cells[places_[i].cell].row == cell.row;
            // An empty cell takes the word before it, if that is in its row.
            const float distance = cell.wordCount == 0 ? 0 : std::abs(middleOf(read_.words[i].box).y - middleOf(box).y);
            if (isInRow && (!nearest || distance < nearest->first))
                nearest = {distance, places_[i].line};
        }
        if (nearest)
            return nearest->second;
        const auto [row, isNew] = emptyRows_.try_emplace({region, cell.row}, lines_.size());
        if (isNew)
            addLine(region, (first >= 0 ? static_cast<double>(places_[first].line) : -1) + 1 - 1.0 / (cell.row + 2),
                    box, lines_[regions_[region].lines.front()].line.paragraph);
        return row->second;
    }

    /// For a line of which OCR has read nothing.
    Place placeOfLine(const Box& box, const TypedWord& first, const TypedWord& last)
    {

        double order = static_cast<double>(regions_.size());
        for (size_t r = regions_.size(); r-- > 0;)
        {
            const PageRegion& region = regions_[r].region;
            if (regions_[r].lines.empty() || regions_[r].lines.front() >= read_.lines.size())
                continue;
            if (region.type == REGION_TEXT && std::abs(angleOf(box, first, last)) < 45 && std::abs(region.angle) < 45 &&
                couldHold(region, box) && grown(region.box, box.height, box.height).contains(middleOf(box)))
                return {lineAt(r, box), NO_CELL};
            if (static_cast<float>(region.box.y) >= middleOf(box).y && overlapX(region.box, box) > 0)
                order = regions_[r].order - 0.5;
        }
        return placeInBlock(box, first, last, order);
    }

    /// In degrees.
    static float angleOf(const Box& box, const TypedWord& first, const TypedWord& last)
    {
        if (box.height > 2 * box.width && decodeUtf8(first.text + last.text).size() > 4)
            return last.box.y < first.box.y ? -90 : 90;
        const Point2f run = middleOf(last.box) - middleOf(first.box);
        return std::abs(run.y) > std::abs(run.x) ? std::copysign(90.F, run.y) : run.x < 0 ? 180 : 0;
    }

    /// A new line in the region of its typed block, which takes this `order` if it is new too.
    Place placeInBlock(const Box& box, const TypedWord& first, const TypedWord& last, double order)
    {
        constexpr float CAPITAL = 0.65F; // in the height of a typed word
        const auto [block, isNew] = blocks_.try_emplace(first.block, regions_.size());
        if (isNew)
        {
            PageRegion region;
            region.angle = angleOf(box, first, last);
            region.letterHeight = CAPITAL * (std::abs(region.angle) == 90 ? box.width : box.height);
            regions_.push_back({region, order});
            paragraphs_++;
        }
        return {addLine(block->second, static_cast<double>(lines_.size()), box, paragraphs_), NO_CELL};
    }

    void write(Region& region, OCRResult& result)
    {
        region.region.firstLine = static_cast<int>(result.lines.size());
        std::vector<std::map<int, std::vector<TextBox>>> linesOfCells(region.cells.size());
        int next = static_cast<int>(result.words.size());
        sortBy(region.lines, [&](size_t i) { return lines_[i].order; });
        for (const size_t i : filtered(region.lines, [&](size_t k) { return !lines_[k].words.empty(); }))
        {
            Line& line = lines_[i];
            if (line.isChanged)
                putInReadingOrder(line.words, directionOf(region.region));
            const bool startsParagraph = std::exchange(lastParagraph_, line.line.paragraph) != line.line.paragraph;
            const int paragraph = result.lines.empty() ? 0 : result.lines.back().paragraph + (startsParagraph ? 1 : 0);
            TextBox whole(line.line.text, {}, 0, static_cast<int>(result.lines.size()), paragraph);
            std::vector<TextBox> words;
            for (auto& [word, cell] : line.words)
            {
                std::tie(word.line, word.paragraph) = std::pair(whole.line, paragraph);
                whole.box |= words.emplace_back(word).box;
                if (cell != NO_CELL)
                    linesOfCells[cell][whole.line].push_back(word);
            }
            const auto unspaced = [](std::string text) {
                return text.erase(std::remove(text.begin(), text.end(), ' ') - text.begin());
            };
            // The user may have asked for as many spaces as the page shows.
            if (whole.text.find("  ") == std::string::npos || unspaced(whole.text) != unspaced(joinWords(words)))
                whole.text = line.isChanged ? joinWords(words) : whole.text;
            whole.confidence = meanConfidence(words);
            whole.language = line.line.language;
            result.text += (startsParagraph && !result.lines.empty() ? "\n" : "") + whole.text + '\n';
            result.words.insert(result.words.end(), words.begin(), words.end());
            region.region.box |= result.lines.emplace_back(whole).box;
        }
        region.region.lineCount = static_cast<int>(result.lines.size()) - region.region.firstLine;
        if (holdsText(region.region) && region.region.lineCount == 0)
            return;
        for (size_t i = 0; i < region.cells.size(); i++)
        {
            TableCell& cell = result.cells.emplace_back(region.cells[i]);
            cell.region = static_cast<int>(result.regions.size());
            cell.firstWord = next;
            cell.text.clear();
            for (const auto& [line, words] : linesOfCells[i])
            {
                cell.text += (cell.text.empty() ? "" : "\n") + joinWords(words);
                // A line of a table may run through cells that have several.
                std::copy(words.begin(), words.end(), result.words.begin() + next);
                next += static_cast<int>(words.size());
            }
            cell.wordCount = next - cell.firstWord;
        }
        result.regions.push_back(region.region);
    }

    const OCRResult& read_;
    std::vector<Place> places_; ///< of the words that were read
    std::vector<Line> lines_;
    std::vector<Region> regions_;
    std::map<int, size_t> blocks_;                       ///< the new regions, by their typed blocks
    std::map<std::pair<size_t, int>, size_t> emptyRows_; ///< the new lines, by their table and row
    int paragraphs_, lastParagraph_ = -1;
};

} // namespace

OCRResult revised(const OCRResult& read, std::vector<bool> dropped, const std::vector<TypedWord>& typed,
                  std::vector<bool> liesBeneath)
{
    if (typed.empty() && std::count(dropped.begin(), dropped.end(), true) == 0)
        return read;
    Revision revision(read);
    liesBeneath.resize(read.words.size());
    revision.addTyped(typed, liesBeneath, dropped);
    return revision.finish(dropped);
}

} // namespace cv::nick
