// SPDX-License-Identifier: Apache-2.0
#include "layout/gaps.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

struct Gap
{
    float left, right;
    bool boxed; ///< on both sides

    float width() const { return right - left; }
};

std::vector<Gap> gapsOf(const Line& line, const Page& page, const std::vector<Box>& boxes)
{
    std::vector<int> shapes =
        filtered(line.shapes(), [&](int i) { return boxes[i].area() > 0.015F * line.height * line.height; });
    sortBy(shapes, [&](int i) { return boxes[i].x; });
    std::vector<Gap> gaps;
    for (size_t i = 1, last = 0; i < shapes.size(); i++)
    {
        const float edge = rightOf(boxes[shapes[last]]);
        if (boxes[shapes[i]].x > edge)
            gaps.push_back({edge, boxes[shapes[i]].x, page.shapes[shapes[i]].boxed && page.shapes[shapes[last]].boxed});
        last = rightOf(boxes[shapes[i]]) > edge ? i : last;
    }
    return gaps;
}

/// How many lines end or begin beside the white corridor that leads on from a gap, downwards if `way` is 1.
int flanksOf(Gap gap, float y, float way, float height, float minWidth, const std::vector<Box>& boxes,
             const BoxIndex& ink)
{
    // In letter heights. The corridor may lean, as in a photograph.
    constexpr float LEAN = 0.05F, LONGEST_BLANK = 7, FLANK = 1.5F, FAR_SIDE = 16;
    constexpr int ENOUGH = 8;
    const float start = gap.right;
    int flanks = 0;
    for (float lastFlank = y; flanks < ENOUGH && std::abs(y - lastFlank) < LONGEST_BLANK * height;)
    {
        y += way * height / 2;
        const Box row(gap.left - FLANK * height, y - height / 4, gap.width() + 2 * FLANK * height, height / 2);
        std::vector<int> beside = ink.within(row);
        sortBy(beside, [&](int i) { return boxes[i].x; });
        Gap widest{0, 0, false};
        float from = gap.left - LEAN * height;
        for (const int i : beside)
        {
            const Gap open{from, std::min(boxes[i].x, gap.right + LEAN * height), false};
            widest = open.width() > widest.width() ? open : widest;
            from = std::max(from, rightOf(boxes[i]));
        }
        const Gap last{from, gap.right + LEAN * height, false};
        gap = last.width() > widest.width() ? last : widest;
        if (gap.width() < minWidth)
            break;
        const bool startsHere = countIf(beside, [&](int i) { return std::abs(boxes[i].x - start) < height / 2; }) > 0;
        const auto hasInk = [&](float x) { return !ink.within(Box(x, row.y, FAR_SIDE * height, row.height)).empty(); };
        if (!beside.empty() && hasInk(gap.right) && (startsHere || hasInk(gap.left - FAR_SIDE * height)) &&
            std::abs(y - lastFlank) > 2.3F * height)
        {
            flanks++;
            lastFlank = y;
        }
    }
    return flanks;
}

/// Whether the grey shows no faded letters in it.
bool isBlank(const Gap& gap, const Line& line, const Page& page)
{
    constexpr int FADED = 30; // levels of grey from the paper
    std::vector<int> greys;
    for (int x = cvCeil(gap.left + line.height / 2); x < cvFloor(gap.right - line.height / 2); x++)
    {
        const Point pixel = line.mapping->toSource({static_cast<float>(x), line.middleAt(static_cast<float>(x))});
        if (Rect(Point(), page.grey.size()).contains(pixel) && page.binary(pixel) == 255)
            greys.push_back(page.grey(pixel));
    }
    const int faded = countIf(greys, [paper = median(greys)](int grey) { return std::abs(grey - paper) > FADED; });
    return static_cast<float>(faded) < line.height / 3;
}

} // namespace

void splitAtGutters(std::vector<Line>& lines, const Page& page, const std::vector<Box>& boxes)
{
    // In letter heights. A typewriter's spaces are as wide as a narrow gutter, but seldom line up over many lines.
    constexpr float NARROWEST = 1.0F, LONG_PART = 10;
    // About one gap in five is a space between words, so this quantile of the gaps is a typical space.
    constexpr double SPACE_RANK = 0.86;
    // The lines that must border a wide or a narrow gap for it to be a gutter. Fewer would cut lines at chance
    // alignments of spaces.
    constexpr int FLANKS_IF_WIDE = 2, FLANKS_IF_NARROW = 7;
    std::vector<int> letters;
    std::vector<float> gaps;
    for (const Line& line : lines)
    {
        if (line.letters.size() > 1)
            letters.insert(letters.end(), line.letters.begin(), line.letters.end());
        for (const Gap& gap : gapsOf(line, page, boxes))
            gaps.push_back(gap.width() / line.height);
    }
    const float wide = std::clamp(1.6F * quantileOf(gaps, SPACE_RANK), 1.3F * NARROWEST, 2.6F);
    const BoxIndex ink(boxes, letters);

    std::vector<Line> parts;
    for (Line line : lines)
    {
        const std::vector<Gap> own = gapsOf(line, page, boxes);
        const float space = quantileOf(mapped(own, [](const Gap& gap) { return gap.width(); }), SPACE_RANK);
        float start = line.box.x;
        for (const Gap& gap : own)
        {
            const auto flanks = [&](float minWidth) {
                const float y = line.middleAt(gap.left), h = line.height;
                return gap.width() < minWidth * h ? 0
                                                  : flanksOf(gap, y, 1, h, minWidth * h, boxes, ink) +
                                                        flanksOf(gap, y, -1, h, minWidth * h, boxes, ink);
            };
            const auto isLeft = [&](int i) { return boxes[i].x < gap.left; };
            const int onLeft = countIf(line.letters, isLeft);
            // A long line loses nothing by a cut at an unusual gap, and the reading order may need it.
            const bool partsSentences =
                gap.width() > std::max(1.9F * space, 1.3F * line.height) &&
                std::min(gap.left - start, rightOf(line.box) - gap.right) > LONG_PART * line.height;
            if (gap.boxed || onLeft == 0 || onLeft == static_cast<int>(line.letters.size()) ||
                (!partsSentences && flanks(wide) < FLANKS_IF_WIDE && flanks(NARROWEST) < FLANKS_IF_NARROW))
                continue;
            start = gap.right;
            Line left = line;
            for (const auto list : {&Line::letters, &Line::marks, &Line::shared})
            {
                left.*list = filtered(left.*list, isLeft);
                line.*list = filtered(line.*list, std::not_fn(isLeft));
            }
            line.dropCap = -1;
            parts.push_back(left);
        }
        parts.push_back(line);
    }
    lines = parts;
}

void closeUpGaps(Line& line, const Page& page, const std::vector<Box>& boxes)
{
    // In letter heights. Long blanks are shortened because a recogniser invents characters in them.
    constexpr float SIDE_BEARING = 0.1F, LONG_BLANK = 3.2F, SHORTENED = 1.6F;
    const std::vector<Gap> gaps = gapsOf(line, page, boxes);
    const float usual = median(
        mapped(filtered(gaps, [](const Gap& gap) { return gap.boxed; }), [](const Gap& gap) { return gap.width(); }));
    for (const Gap& gap : gaps)
    {
        // An empty box stays a space.
        const float kept = line.height * (!gap.boxed                          ? SHORTENED / 2
                                          : gap.width() > usual + line.height ? 4 * SIDE_BEARING
                                                                              : SIDE_BEARING);
        if (gap.boxed ? gap.width() > 2 * kept : gap.width() > LONG_BLANK * line.height && isBlank(gap, line, page))
            line.skips.emplace_back(gap.left + kept, gap.right - kept);
    }
}

} // namespace cv::nick::layout
