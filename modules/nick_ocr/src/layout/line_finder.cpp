// SPDX-License-Identifier: Apache-2.0
#include "layout/line_finder.hpp"

#include <deque>

#include "layout/gaps.hpp"
#include "layout/marks.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

constexpr float MIN_LETTER_HEIGHT = 4;

bool couldBeLetter(const Box& box)
{
    return box.height >= MIN_LETTER_HEIGHT && box.width < 25 * box.height;
}

/// The slopes of the longer words, which tell a line that has only begun where it is heading.
class SlopeField
{
public:
    SlopeField(const std::vector<Box>& boxes, const std::vector<std::vector<int>>& words)
        : words_(filtered(words,
                          [&](const std::vector<int>& word) {
                              return word.size() >= 3 && unionOf(boxes, word).width > 3 * boxes[word[0]].height;
                          })),
          index_(mapped(words_, [&](const std::vector<int>& word) { return unionOf(boxes, word); }))
    {
        slopes_ = mapped(words_, [&](const std::vector<int>& word) {
            // The median step from foot to foot is robust against descenders.
            std::vector<float> steps;
            for (size_t i = 2; i < word.size(); i++)
            {
                const Box &a = boxes[word[i - 2]], &b = boxes[word[i]];
                steps.push_back((bottomOf(b) - bottomOf(a)) / (middleOf(b).x - middleOf(a).x));
            }
            return median(steps);
        });
    }

    float around(const Box& box, float height) const
    {
        constexpr float REACH = 5; // in letter heights
        const std::vector<int> words = index_.within(grown(box, REACH * height, REACH * height));
        return words.size() < 3 ? 0 : median(mapped(words, [&](int i) { return slopes_[i]; }));
    }

private:
    std::vector<std::vector<int>> words_;
    BoxIndex index_;
    std::vector<float> slopes_;
};

/// Extends a word to both sides, one letter at a time.
class LineGrower
{
public:
    LineGrower(const std::vector<Box>& boxes, const std::vector<int>& letters,
               const std::vector<std::vector<int>>& words, const Barriers& barriers)
        : boxes_(boxes), index_(boxes, letters), barriers_(barriers), slopes_(boxes, words), taken_(boxes.size()),
          wordHeights_(boxes.size())
    {
        for (const std::vector<int>& word : words)
        {
            const float height = word.size() < 2 ? 0 : median(mapped(word, [&](int i) { return boxes[i].height; }));
            for (const int i : word)
                wordHeights_[i] = height;
        }
    }

    /// Empty if other lines have taken the word.
    std::vector<int> grow(const std::vector<int>& word)
    {
        const auto isTaken = [&](int i) { return taken_[i]; };
        const auto first = std::find_if_not(word.begin(), word.end(), isTaken);
        std::deque<int> line(first, std::find_if(first, word.end(), isTaken));
        for (const int i : line)
            taken_[i] = true;
        firstHeight_ = median(mapped(line, [&](int i) { return boxes_[i].height; }));
        for (const float way : {1.F, -1.F, 1.F})
        {
            for (int next = 0; !line.empty() && (next = follower(line, way)) >= 0;)
            {
                way > 0 ? line.push_back(next) : line.push_front(next);
                taken_[next] = true;
            }
        }
        return {line.begin(), line.end()};
    }

private:
    /// The next letter to the right if `way` is 1, or to the left if it is -1; or else -1.
    int follower(const std::deque<int>& line, float way) const
    {
        // In letter heights. Beyond a typewriter's two spaces, only a word that fits well is joined.
        constexpr float REACH = 7, SPACES = 3.2F, WORD_GAP = 1.3F;
        const auto count = static_cast<std::ptrdiff_t>(std::min<size_t>(line.size(), 12));
        const std::vector<int> last =
            way > 0 ? std::vector(line.end() - count, line.end()) : std::vector(line.begin(), line.begin() + count);
        const float height =
            weightedMedian(mapped(last, [&](int i) { return std::pair(boxes_[i].height, boxes_[i].area()); }));
        // Without a limit, a line could grow letter by letter to the height of the blots of a picture beside it.
        const float highest = 2.15F * std::min(height, 1.1F * firstHeight_ + (line.size() < 6 ? height : 0));
        const Box& end = boxes_[way > 0 ? line.back() : line.front()];
        const LineFit course(mapped(last, [&](int i) { return middleOf(boxes_[i]); }), height,
                             slopes_.around(end, height));
        const float edge = way > 0 ? rightOf(end) : end.x, limit = edge + way * REACH * height;
        const Box ahead = grown(Box(Point2f(edge, course.at(edge)), Point2f(limit, course.at(limit))), 0, height / 2);

        int best = -1;
        float nearest = HUGE_VALF;
        for (const int i : index_.within(ahead))
        {
            const Box& box = boxes_[i];
            const float gap = way > 0 ? box.x - edge : edge - rightOf(box);
            const bool isFar = gap > WORD_GAP * height;
            if (taken_[i] || way * (middleOf(box).x - middleOf(end).x) <= 0 || box.height < 0.55F * height ||
                box.height > (isFar ? 0.84F : 1) * highest)
                continue;
            // Its ascenders alone must not draw a word into a higher line.
            if (wordHeights_[i] > 0 && wordHeights_[i] < 0.55F * height)
                continue;
            const float x = edge + way * (gap + std::min(box.width / 2, 2 * height));
            const Box band(0, course.at(x) - height / 2, 0, height);
            const float fit = overlapY(band, box) / std::min(height, box.height), cost = gap + (1 - fit) * height;
            if (gap > SPACES * height &&
                (fit < 0.8F || wordHeights_[i] == 0 || count < 3 || ratioOf(box.height, height) > 1.55F))
                continue;
            if (fit >= (isFar ? 0.6F : 0.5F) && cost < nearest)
            {
                best = i;
                nearest = cost;
            }
        }
        return best >= 0 && barriers_.part(end, boxes_[best], std::min(end.height, boxes_[best].height)) ? -1 : best;
    }

    const std::vector<Box>& boxes_;
    BoxIndex index_;
    const Barriers& barriers_;
    SlopeField slopes_;
    std::vector<bool> taken_;
    std::vector<float> wordHeights_; ///< for each letter, the height of its word; 0 if it stands alone
    float firstHeight_ = 0;          ///< of the word that the line grows from
};

/// Joins lines that have grown towards each other and met, or that broken letters have kept apart.
void joinNeighbours(std::vector<Line>& lines, const std::vector<Box>& boxes, const Barriers& barriers)
{
    constexpr float REACH = 3.5F; // in letter heights
    const BoxIndex index(mapped(lines, [](const Line& line) { return line.box; }));
    DisjointSets sets(lines.size());
    for (const int i : indices(lines.size()))
    {
        const Line& a = lines[i];
        const float edge = rightOf(a.box);
        std::vector<int> next =
            index.within(Box(edge - a.height, a.middleAt(edge) - a.height, (REACH + 1) * a.height, 2 * a.height));
        next = filtered(next, [&](int other) {
            const Line& b = lines[other];
            const float x = (edge + b.box.x) / 2, height = std::max(a.height, b.height);
            return b.box.x > a.box.x && rightOf(b.box) > edge && b.box.x > edge - 3 * height &&
                   std::min(a.letters.size(), b.letters.size()) >= 2 && ratioOf(a.height, b.height) < 1.6F &&
                   (b.box.x - edge < height || std::min(a.regularity, b.regularity) >= 0.6F) &&
                   std::abs(a.baseline.at(x) - b.baseline.at(x)) < 0.35F * height &&
                   !barriers.cross({edge, a.middleAt(x)}, {b.box.x, a.middleAt(x)});
        });
        if (!next.empty())
            sets.join(i, next[0]);
    }
    lines = mapped(sets.sets(), [&](const std::vector<int>& parts) {
        Line whole = lines[parts[0]];
        for (size_t i = 1; i < parts.size(); i++)
            whole.letters.insert(whole.letters.end(), lines[parts[i]].letters.begin(), lines[parts[i]].letters.end());
        if (parts.size() > 1)
            measure(whole, boxes, 0);
        return whole;
    });
}

/// Measures each short line again, with the slope of the long lines around it as its prior.
void measureAmongNeighbours(std::vector<Line>& lines, const std::vector<Box>& boxes)
{
    constexpr float LONG_LINE = 10, NEIGHBOURHOOD = 10;
    for (Line& line : lines)
        measure(line, boxes, 0);
    const BoxIndex longLines(mapped(lines, [](const Line& line) { return line.box; }),
                             filtered(indices(lines.size()), [&](int i) {
                                 return lines[i].length() > LONG_LINE && lines[i].letters.size() > 3;
                             }));
    for (Line& line : lines)
    {
        if (line.length() > LONG_LINE)
            continue;
        const float x = middleOf(line.box).x, reach = NEIGHBOURHOOD * line.height;
        const std::vector<int> around = longLines.within(grown(line.box, reach, reach));
        const float usual = median(mapped(around, [&](int i) { return lines[i].baseline.slopeAt(x); }));
        measure(line, boxes, usual);
        line.trend = usual;
    }
}

} // namespace

std::vector<std::vector<int>> findWords(const std::vector<Box>& boxes, const std::vector<int>& chosen)
{
    const std::vector<int> letters = filtered(chosen, [&](int i) { return couldBeLetter(boxes[i]); });
    const BoxIndex index(boxes, letters);
    std::vector<int> next(boxes.size(), -1), previous(boxes.size(), -1);
    const auto gapTo = [&](int a, int b) { return b < 0 || a < 0 ? HUGE_VALF : boxes[b].x - rightOf(boxes[a]); };
    for (const int i : letters)
    {
        const Box& box = boxes[i];
        for (const int other : index.within(Box(rightOf(box), box.y, box.height / 2, box.height)))
        {
            const Box& candidate = boxes[other];
            const float lower = std::min(box.height, candidate.height);
            // The gap is also judged by the width, or the lines of a page on its side would pass for letters.
            if (middleOf(candidate).x > rightOf(box) && ratioOf(box.height, candidate.height) < 1.7F &&
                overlapY(box, candidate) > 0.7F * lower && gapTo(i, other) < gapTo(i, next[i]) &&
                gapTo(i, other) < 0.45F * std::min(lower, 1.5F * std::max(box.width, candidate.width)))
                next[i] = other;
        }
        if (next[i] >= 0 && gapTo(i, next[i]) < gapTo(previous[next[i]], next[i]))
            previous[next[i]] = i;
    }
    std::vector<std::vector<int>> words;
    for (const int first : filtered(letters, [&](int i) { return previous[i] < 0; }))
    {
        words.push_back({first});
        for (int i = first; next[i] >= 0 && previous[next[i]] == i; i = next[i])
            words.back().push_back(next[i]);
    }
    return words;
}

int lettersInWords(const Page& page, const SharedMapping& plane)
{
    int count = 0;
    for (const std::vector<int>& word : findWords(page.boxesIn(*plane), page.freeShapes()))
        count += word.size() >= 3 ? static_cast<int>(word.size()) : 0;
    return count;
}

std::vector<Line> findLines(const Page& page, const View& view, const std::vector<int>& chosen,
                            const std::vector<Box>& barriers)
{
    const std::vector<Box>& boxes = view.boxes;
    const std::vector<int> letters = filtered(chosen, [&](int i) { return couldBeLetter(boxes[i]); });
    const Barriers rules(barriers, boxes, letters);
    std::vector<std::vector<int>> words = rules.parted(findWords(boxes, chosen), boxes);
    const float usual = weightedMedian(mapped(words, [&](const std::vector<int>& word) {
        return std::pair(boxes[word[0]].height,
                         static_cast<float>(word.size()) * std::min(boxes[word[0]].height, 40.F));
    }));
    // The longest words go first, and among those of one length, the ones of the usual height.
    sortBy(words, [&](const std::vector<int>& word) {
        return -static_cast<float>(word.size()) / ratioOf(boxes[word[word.size() / 2]].height, usual);
    });

    LineGrower grower(boxes, letters, words, rules);
    std::vector<Line> lines;
    for (const std::vector<int>& word : words)
    {
        for (Line line; !(line.letters = grower.grow(word)).empty();)
        {
            line.mapping = view.mapping;
            measure(line, boxes, 0);
            lines.push_back(line);
        }
    }
    joinNeighbours(lines, boxes, rules);
    gatherMarks(lines, page, boxes, chosen, rules);
    splitAtGutters(lines, page, boxes);
    measureAmongNeighbours(lines, boxes);
    for (Line& line : lines)
        closeUpGaps(line, page, boxes);
    return lines;
}

} // namespace cv::nick::layout
