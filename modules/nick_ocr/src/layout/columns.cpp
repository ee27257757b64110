// SPDX-License-Identifier: Apache-2.0
#include "layout/columns.hpp"

#include <array>
#include <set>

#include "layout/corridor.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// The phrases that border a corridor on one side.
class Column
{
public:
    Column(const Corridor& corridor, Side side, const std::vector<Phrase>& phrases, float height)
    {
        const Corridor neighbours = filtered(corridor, [&](const Neighbour& neighbour) {
            return neighbour.side == side && phrases[neighbour.phrase].kind == Phrase::TEXT;
        });
        const float nearest =
            quantileOf(mapped(neighbours, [](const Neighbour& neighbour) { return neighbour.distance; }), 0);
        // An indented or a short line belongs to the column if it overlaps a line that reaches the corridor.
        const Corridor edge =
            filtered(neighbours, [&](const Neighbour& neighbour) { return neighbour.distance < nearest + 4 * height; });
        width = quantileOf(
            mapped(edge, [&](const Neighbour& neighbour) { return phrases[neighbour.phrase].box.width; }), 0.7);
        for (const Neighbour& neighbour : neighbours)
        {
            if (neighbour.distance < nearest + std::max(width, 4 * height))
                lines.push_back(phrases[neighbour.phrase]);
        }
        for (const Neighbour& neighbour : corridor)
        {
            if (neighbour.side == side && phrases[neighbour.phrase].kind != Phrase::TEXT &&
                phrases[neighbour.phrase].kind != Phrase::RULE)
                others.push_back(phrases[neighbour.phrase].box);
        }
    }

    template <class Test>
    double shareOf(const Test& test) const
    {
        return countIf(lines, test) / static_cast<double>(lines.size());
    }

    float height() const
    {
        return median(mapped(lines, [](const Phrase& line) { return line.height; }));
    }
    int characters() const
    {
        return median(mapped(lines, [](const Phrase& line) { return line.isNumber ? 0 : line.characters; }));
    }

    /// Running text has most of its words in full lines, and breaks them in the middle of sentences.
    bool isProse() const
    {
        int inFullLines = 0, all = 0;
        for (const Phrase& line : lines)
        {
            all += line.characters;
            inFullLines +=
                line.characters >= 13 && !line.isNumber && line.box.width > 0.5F * width ? line.characters : 0;
        }
        const double continuing = shareOf([](const Phrase& line) { return line.continues; });
        // Capitals and many scripts do not show where a sentence goes on, so their lines have to be longer.
        return lines.size() >= 2 && 5 * inFullLines >= 3 * all &&
               (continuing >= 0.25 || (lines.size() >= 3 && characters() >= 22));
    }

    /// Such as an address: a few words on each line, flush left.
    bool isShortText() const
    {
        return lines.size() >= 3 && lines.size() <= 7 &&
               shareOf([](const Phrase& line) { return line.words >= 2 && !line.isNumber && !line.isLabel; }) >= 0.7 &&
               shareOf([&](const Phrase& line) { return std::abs(line.box.x - lines[0].box.x) < lines[0].height; }) ==
                   1;
    }

    std::vector<Phrase> lines;
    std::vector<Box> others; ///< pictures and tables
    float width;
};

/// How the lines of two columns face each other.
struct Facing
{
    Facing(const Column& left, const Column& right)
    {
        std::vector<float> gaps;
        const auto faces = [](const Box& a, const Box& b) {
            return overlapY(a, b) > -0.3F * std::min(a.height, b.height);
        };
        for (const Phrase& line : left.lines)
        {
            const std::vector<Phrase> opposite =
                filtered(right.lines, [&](const Phrase& other) { return faces(line.box, other.box); });
            beside += opposite.empty() ? 0 : 1;
            onSameBaseline +=
                countIf(opposite, [&](const Phrase& other) { return std::abs(offsetOf(line, other)) < 0.3F; }) > 0 ? 1
                                                                                                                   : 0;
            for (const Phrase& other : opposite)
                gaps.push_back(other.box.x - rightOf(line.box));
            besidePictures += countIf(right.others, [&](const Box& other) { return faces(line.box, other); });
        }
        gap = gaps.empty() ? HUGE_VALF : quantileOf(gaps, 0.25);
        for (const Phrase& line : right.lines)
            besidePictures += countIf(left.others, [&](const Box& other) { return faces(line.box, other); });
    }

    int beside = 0;         ///< lines on the left that have one on the right beside them
    int onSameBaseline = 0; ///< and on the same baseline
    int besidePictures = 0; ///< lines on either side
    float gap;              ///< one of the narrower ones
};

/// Whether most lines of the column have a number further along their row, as the items of a bill do.
bool hasFigures(const Column& column, const Corridor& corridor, const std::vector<Phrase>& phrases)
{
    const Corridor numbers =
        filtered(corridor, [&](const Neighbour& neighbour) { return phrases[neighbour.phrase].isNumber; });
    return column.shareOf([&](const Phrase& line) {
        return countIf(numbers, [&](const Neighbour& neighbour) {
                   return phrases[neighbour.phrase].box.x > line.box.x &&
                          std::abs(offsetOf(line, phrases[neighbour.phrase])) < 0.3F;
               }) > 0;
    }) > 0.6;
}

bool isGutter(const Corridor& corridor, const std::vector<Phrase>& phrases, float height)
{
    const Column left(corridor, Side::LEFT, phrases, height), right(corridor, Side::RIGHT, phrases, height);
    // What is as long as the columns beside it is no inset, but another column.
    const int insets = countIf(corridor, [&](const Neighbour& neighbour) {
        return neighbour.side == Side::ACROSS && phrases[neighbour.phrase].kind == Phrase::TEXT;
    });
    if (2 * static_cast<size_t>(insets) >= std::min(left.lines.size(), right.lines.size()))
        return false;
    const bool leftProse = left.isProse(), rightProse = right.isProse();
    if (!leftProse && !rightProse && !(left.isShortText() && right.isShortText()))
        return false;
    // Messages that take turns on the two sides are no columns, and spaces line up by chance over a few lines.
    const Facing facing(left, right);
    const float pitch = quantileOf(
        mapped(left.lines,
               [](const Phrase& line) { return line.box.width / static_cast<float>(line.characters + line.words); }),
        0.25);
    const float minGap = pitch * (facing.beside < 4 ? 1.7F : facing.beside < 8 ? 1.45F : 0);
    if (facing.beside + facing.besidePictures == 0 || facing.gap < minGap || hasFigures(right, corridor, phrases))
        return false;
    if (leftProse && rightProse)
        return true;
    if (!leftProse && !rightProse)
        return facing.gap > 8 * height;

    // Line numbers, bullets and labels belong to the line that they stand on.
    const Column &prose = leftProse ? left : right, &other = leftProse ? right : left;
    const bool isOffBaseline =
        10 * facing.onSameBaseline < 6 * std::min(facing.beside, static_cast<int>(other.lines.size()));
    const bool isAsWide =
        other.width > 0.7F * prose.width && other.lines.size() < prose.lines.size() && other.characters() >= 13;
    return other.characters() >= 5 && (isAsWide || ratioOf(prose.height(), other.height()) > 1.6F ||
                                       (isOffBaseline && (other.lines.size() >= 3 || prose.lines.size() >= 6)));
}

/// The stretch around `phrase` that has no empty row across it.
Corridor unbrokenAround(const Corridor& corridor, int phrase, float height)
{
    const auto isBreak = [=](const Neighbour& neighbour) { return neighbour.white > 2 * height; };
    auto first = std::find_if(corridor.begin(), corridor.end(),
                              [=](const Neighbour& neighbour) { return neighbour.phrase == phrase; });
    if (first == corridor.end())
        return {};
    const auto end = std::find_if(first + 1, corridor.end(), isBreak);
    while (first != corridor.begin() && !isBreak(*first))
        first--;
    return {first, end};
}

/// Empty if the part has none.
Corridor longestGutter(const std::vector<Phrase>& phrases, const std::vector<int>& part)
{
    const auto lengthOf = [&](const Corridor& corridor) {
        return corridor.empty() ? -1
                                : phrases[corridor.back().phrase].middle() - phrases[corridor.front().phrase].middle();
    };
    const float usual = weightedMedian(
        mapped(part, [&](int i) { return std::pair(phrases[i].height, static_cast<float>(phrases[i].characters)); }));
    Corridor best;
    std::set<int> covered;
    for (const int seed : indices(part.size()))
    {
        const Phrase& phrase = phrases[part[seed]];
        if (phrase.kind != Phrase::TEXT || phrase.isNumber || phrase.characters < 5 || phrase.height > 1.5F * usual ||
            covered.count(part[seed]) > 0)
            continue;
        const Corridor whole = traceCorridor(phrases, part, seed),
                       stretch = unbrokenAround(whole, part[seed], phrase.height);
        const bool isWhole = isGutter(whole, phrases, phrase.height);
        const Corridor& corridor = isWhole ? whole : stretch;
        if (lengthOf(corridor) > lengthOf(best) &&
            (isWhole || (stretch.size() < whole.size() && isGutter(stretch, phrases, phrase.height))))
            best = corridor;
        for (const Neighbour& neighbour : corridor)
        {
            if (neighbour.side == Side::RIGHT && neighbour.distance < phrase.height / 2)
                covered.insert(neighbour.phrase);
        }
    }
    return best;
}

/// What lies above the gutter, left of it, right of it, across it and below it.
std::array<std::vector<int>, 5> splitAt(const Corridor& gutter, const std::vector<int>& part)
{
    const auto first = std::find(part.begin(), part.end(), gutter.front().phrase);
    std::array<std::vector<int>, 5> pieces{
        {{part.begin(), first}, {}, {}, {}, {first + static_cast<std::ptrdiff_t>(gutter.size()), part.end()}}};
    for (const Neighbour& neighbour : gutter)
        pieces.at(1 + static_cast<size_t>(neighbour.side)).push_back(neighbour.phrase);
    return pieces;
}

} // namespace

std::vector<std::vector<int>> splitIntoColumns(const std::vector<Phrase>& phrases, std::vector<int> chosen)
{
    sortBy(chosen, [&](int i) { return phrases[i].middle(); });
    std::vector<std::vector<int>> done, pending{chosen};
    while (!pending.empty())
    {
        const std::vector<int> part = std::move(pending.back());
        pending.pop_back();
        if (const Corridor gutter = longestGutter(phrases, part); !gutter.empty())
        {
            const std::array<std::vector<int>, 5> pieces = splitAt(gutter, part);
            pending.insert(pending.end(), pieces.rbegin(), pieces.rend());
        }
        else if (!part.empty())
            done.push_back(part);
    }
    return done;
}

} // namespace cv::nick::layout
