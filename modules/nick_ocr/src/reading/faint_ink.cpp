// SPDX-License-Identifier: Apache-2.0
// The second pass over ink that is in the grey page, and not in the black-and-white one.
#include <map>

#include "layout/appearance.hpp"
#include "reading/second_pass.hpp"
#include "reading/words.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// Adds the shapes that are darker than the paper's grain, and away from all known ink and pictures.
std::vector<int> addFaintShapes(Page& page)
{
    // In levels of grey. Text that is any fainter is hard to see on a screen.
    constexpr int MIN_CONTRAST = 24;
    constexpr int MIN_AREA = 12;
    Mat1b few;
    resize(page.grey, few, Size(divUp(page.grey.cols, 4), divUp(page.grey.rows, 4)), 0, 0, INTER_NEAREST);
    const std::array<int, 256> greys = histogramOf(few);
    const double paper = quantile(greys, 0.6), grain = paper - quantile(greys, 0.35);
    const Mat1b faint = (page.grey < paper - MIN_CONTRAST - 2 * grain) & eroded(page.binary, 5);
    const size_t first = page.shapes.size();
    for (const Shape& blob : shapesOf(Blobs(~faint)))
    {
        if (blob.area < MIN_AREA || page.cells.at(middleOf(blob.box), CELL_PICTURE))
            continue;
        // A blurred letter ends at half its contrast.
        const Mat1b mask = blob.mask();
        const double half = (paper + percentile(page.grey(blob.box), 0.05, mask)) / 2;
        for (Shape& shape : shapesOf(Blobs(~(mask & (page.grey(blob.box) < half))), blob.box.tl()))
        {
            shape.faint = true;
            page.shapes.push_back(std::move(shape));
        }
    }
    return mapped(indices(page.shapes.size() - first), [&](int i) { return static_cast<int>(first) + i; });
}

int legibleContentOf(const Reading& reading)
{
    constexpr float LEGIBLE = 55;
    int content = 0;
    for (const TextBox& word : reading.read.words)
    {
        const int own = Characters(word.text).content();
        content += word.confidence >= LEGIBLE && own >= 2 ? own : 0;
    }
    return content;
}

/// Lets lines that hold faint letters take the place of the pieces that were read without them.
class FaintReader
{
public:
    FaintReader(Page& page, LineReader& reader, Passage& passage)
        : page_(page), reader_(reader), passage_(passage), ownerOf_(page.shapes.size(), -1)
    {
        for (const int i : indices(passage.readings.size()))
        {
            for (const int letter : passage.readings[i].line.letters)
                ownerOf_[letter] = i;
        }
    }

    /// The shapes that the lines may be made of.
    std::vector<int> usable() const
    {
        return joined(std::vector{page_.freeShapes(), joined(mapped(passage_.readings, [](const Reading& reading) {
                                      return reading.line.ownShapes();
                                  }))});
    }

    /// Whether the line was better than what it replaces.
    bool improves(const Reading& reading)
    {
        constexpr int MIN_GAIN = 3;
        constexpr float MIN_LEGIBILITY = 65;
        std::map<int, size_t> pieces;
        for (const int letter : filtered(reading.line.shapes(), [&](int i) { return ownerOf_[i] >= 0; }))
            pieces[ownerOf_[letter]]++;
        int before = 0;
        for (const auto& [piece, letters] : pieces)
        {
            // Taking a part of a line would lose the rest of it, or double that part.
            if (5 * letters < 4 * passage_.readings[piece].line.letters.size())
                return false;
            before += legibleContentOf(passage_.readings[piece]);
        }
        if (legibleContentOf(reading) < before + MIN_GAIN ||
            (before == 0 && legibilityOf(reading.read) < MIN_LEGIBILITY))
            return false;
        for (const auto& piece : pieces)
            passage_.readings[piece.first].read = {};
        passage_.accept(page_, reading);
        return true;
    }

    /// Returns the lines that are illegible.
    std::vector<Line> read(const std::vector<Line>& lines)
    {
        std::vector<Line> illegible;
        bool showsThrough = false;
        for (const Line& line : lines)
        {
            if (!reader_.hasBudget())
                break;
            const double before = reader_.effort();
            const Reading reading = reader_.read(line);
            if (improves(reading))
                reader_.creditEffort(reader_.effort() - before);
            else if (showsThrough || reader_.isMirrored(reading))
                showsThrough = true;
            else
                illegible.push_back(line);
        }
        passage_.readings =
            filtered(passage_.readings, [](const Reading& reading) { return !reading.read.words.empty(); });
        // Where one line is that of the other side, the other illegible ones will be too.
        return showsThrough ? std::vector<Line>() : illegible;
    }

private:
    Page& page_;
    LineReader& reader_;
    Passage& passage_;
    std::vector<int> ownerOf_; ///< for each shape, the reading that it is a letter of
};

} // namespace

std::vector<Line> readFaintInk(Page& page, LineReader& reader, Transcript& transcript)
{
    constexpr float MIN_LIKENESS = 0.4F, LIKE_LOST_TEXT = 0.75F;
    const std::vector<int> faint = addFaintShapes(page);
    const std::vector<Box> boxes = View(page, transcript.main.plane, faint).boxes;
    const auto isLong = [&](const std::vector<int>& word) {
        return word.size() >= 3 || (boxes[word[0]].height > page.letterSize / 2 &&
                                    unionOf(boxes, word).width > 2.5F * boxes[word[0]].height);
    };
    if (countIf(findWords(boxes, faint), isLong) == 0)
        return {};

    FaintReader faintReader(page, reader, transcript.main);
    const std::vector<int> shapes = faintReader.usable();
    const View view(page, transcript.main.plane, shapes);
    std::vector<Line> lines = findLines(page, view, shapes, transcript.ruling.down);
    const Surroundings surroundings(page, view.boxes, lines);
    const auto faintWidth = [&](const Line& line) {
        float width = 0;
        for (const int i : line.letters)
            width += page.shapes[i].faint ? view.boxes[i].width : 0;
        return width / line.height;
    };
    lines = filtered(lines, [&](const Line& line) {
        return faintWidth(line) >= 1.5F && surroundings.appearanceOf(line).likeness >= MIN_LIKENESS;
    });
    sortBy(lines, [&](const Line& line) { return -faintWidth(line); });
    return filtered(faintReader.read(lines), [&](const Line& line) {
        return line.height < 3 * page.letterSize && surroundings.appearanceOf(line).likeness >= LIKE_LOST_TEXT;
    });
}

} // namespace cv::nick
