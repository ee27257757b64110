// SPDX-License-Identifier: Apache-2.0
#include "layout/marks.hpp"

#include "layout/drop_caps.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// In letter heights. A bracket is lower than the first limit, and letters that touch across two lines lie between the
// two.
constexpr float HIGHEST_MARK = 2.3F, HIGHEST_SHARED = 7;

/// A typewriter's brackets are higher still, and narrow.
float highestMark(const Box& box, float height)
{
    return (box.width < 0.8F * height ? 1.2F : 1) * HIGHEST_MARK * height;
}

/// How far the middle of a mark lies from the line, in letter heights; infinite if it is no mark of that line.
float distanceOfMark(const Line& line, const Box& box)
{
    const Point2f middle = middleOf(box);
    const float above = line.baseline.at(middle.x) - middle.y, h = line.height;
    const float before = line.box.x - rightOf(box), after = box.x - rightOf(line.box);
    // A typewriter sets dashes, and in French all punctuation, a whole space apart.
    const bool isDash = box.width > 1.8F * box.height && box.width > 0.3F * h && above > 0.2F * h && above < h;
    const bool isStop = box.area() > 0.035F * h * h && box.height < h && above < 1.2F * h;
    // Accents and tone marks stand higher than any letter, and so may the middle of a footnote's mark.
    const float highest = line.ascent + (box.height < 0.6F * h ? 0.65F : box.height < 1.2F * h ? 0.2F : 0) * h;
    const float lowest = box.height < 0.6F * h ? -std::max(0.55F * h, line.descent + 0.3F * h) : -0.3F * h;
    if (box.height > highestMark(box, h) || box.width > 4 * h || above < lowest || above > highest ||
        before > (isDash   ? 2.F
                  : isStop ? 1.35F
                           : 0.6F) *
                     h ||
        after > (isDash || isStop ? 2.3F : 1.2F) * h)
        return HUGE_VALF;
    // Beyond the ends, dust would be read as punctuation.
    if (std::max(before, after) > 0 && box.area() < 0.015F * h * h)
        return HUGE_VALF;
    return std::abs(above - 0.65F * h) / h + std::max({before, after, 0.F}) / h;
}

bool reachesInto(const Line& line, const Box& box)
{
    const Box band(0, line.middleAt(middleOf(box).x) - line.height / 2, 0, line.height);
    return overlapY(band, box) > 0.6F * line.height && overlapX(line.box, box) > -line.height;
}

bool crosses(const Line& line, const Box& box)
{
    return box.height > highestMark(box, line.height) && box.height < HIGHEST_SHARED * line.height &&
           reachesInto(line, box);
}

/// Beside a light letter, a shape belongs to the rim of their bar unless the source shows it light on a dark ground.
bool isRim(const Shape& shape, const Shape& letter, const Page& page)
{
    if (!page.cells.at(middleOf(letter.box), CELL_LIGHT_TEXT))
        return false;
    double ground = 0, lightest = 0;
    minMaxLoc(page.grey(letter.box), &ground, &lightest);
    const Rect around = Rect(grown(shape.box, 3, 3)) & Rect(Point(), page.grey.size());
    Mat1b outside(around.size(), uchar{255});
    outside(shape.box - around.tl()) = 0;
    const auto shareOfLight = [&](const Rect& box, const Mat1b& mask) {
        return (mean(page.grey(box), mask)[0] - ground) / (lightest - ground + 1);
    };
    // A letter lights up one side of a comma, and the paper beyond the bar at least two of the rim's.
    constexpr double DIM = 0.25, ONE_SIDE = 0.4;
    return shareOfLight(shape.box, shape.mask()) < DIM || shareOfLight(around, outside) > ONE_SIDE;
}

/// Whether a rule stands between an end of the line and this box beyond it.
bool isBeyondRule(const Line& line, const Box& box, const std::vector<Box>& boxes, const Barriers& barriers)
{
    const Box& end = boxes[box.x < line.box.x ? line.letters.front() : line.letters.back()];
    return overlapX(box, line.box) <= 0 && barriers.part(end, box, line.height);
}

/// Finds the lines that a shape could belong to.
class LineIndex
{
public:
    LineIndex(const std::vector<Line>& lines, const std::vector<Box>& boxes)
        : lines_(lines), boxes_(boxes),
          index_(mapped(lines, [](const Line& line) { return grown(line.box, 2.3F * line.height, line.height); }))
    {}

    std::vector<int> around(const Box& box) const { return index_.within(box); }
    std::vector<int> around(int shape) const { return around(boxes_[shape]); }

    /// Whether the line is a row of accents, of pieces, or of letters that touch across other lines.
    bool isPartOfOthers(int guest, const Page& page, const Barriers& barriers) const
    {
        const Line& line = lines_[guest];
        // An accent and a pair of quotation marks make a row of three too.
        const bool hasShapes = countIf(line.letters, [&](int i) { return !page.shapes[i].isSimple(); }) > 0;
        const bool isWord = line.letters.size() >= (hasShapes ? 3U : 6U) && line.regularity > 0.6F && line.length() > 2;
        // Accents stand further apart.
        const bool isRunOfLetters =
            isWord && line.letters.size() >= 6 && line.length() < 1.4F * static_cast<float>(line.letters.size());
        const int claimed = countIf(line.letters, [&](int shape) {
            const Box& box = boxes_[shape];
            int crossed = 0;
            for (const int i : around(shape))
            {
                const Line& host = lines_[i];
                // A word of its own stays one beside a heading, and inside a frame or a drawing.
                const float above = host.baseline.at(middleOf(box).x) - middleOf(box).y;
                const bool isOutside = overlapX(host.box, box) < 0 || above < 0 || above > host.ascent;
                const bool isSmallPrint =
                    isWord && line.height < 0.45F * host.height &&
                    (line.letters.size() > 8 || host.letters.size() < 4 ||
                     (host.regularity < 0.6F && host.letters.size() < 10) || overlapX(host.box, box) < 0);
                if (isSmallPrint || (isWord && line.letters.size() > std::max<size_t>(host.letters.size(), 4)) ||
                    (isOutside && isRunOfLetters))
                    continue;
                if (i != guest && weightOf(host) > weightOf(line) && std::isfinite(distanceOfMark(host, box)) &&
                    !isBeyondRule(host, box, boxes_, barriers))
                    return true;
                if (host.letters.size() > 2 && crosses(host, box))
                    crossed += overlapX(host.box, box) > box.width / 2 ? 2 : 1;
            }
            return crossed >= 2;
        });
        return claimed > 0.65 * static_cast<double>(line.letters.size());
    }

private:
    float weightOf(const Line& line) const
    {
        return line.height * std::min(line.box.width, 1.5F * line.height * static_cast<float>(line.letters.size()));
    }

    const std::vector<Line>& lines_;
    const std::vector<Box>& boxes_;
    BoxIndex index_;
};

/// A letter that touches one of the next line may still be low enough to have joined that line.
void shareTouchingLetters(std::vector<Line>& lines, const LineIndex& lineIndex, const std::vector<Box>& boxes)
{
    for (const int owner : indices(lines.size()))
    {
        for (const int shape : lines[owner].letters)
        {
            for (const int i :
                 boxes[shape].height > 1.4F * lines[owner].height ? lineIndex.around(shape) : std::vector<int>())
            {
                if (i != owner && lines[i].letters.size() > 2 && ratioOf(lines[i].height, lines[owner].height) < 1.6F &&
                    reachesInto(lines[i], boxes[shape]))
                    lines[i].shared.push_back(shape);
            }
        }
    }
}

} // namespace

void gatherMarks(std::vector<Line>& lines, const Page& page, const std::vector<Box>& boxes,
                 const std::vector<int>& chosen, const Barriers& barriers)
{
    std::vector<bool> isPart(lines.size()), placed(boxes.size());
    const LineIndex all(lines, boxes);
    for (const int i : indices(lines.size()))
    {
        const int shape = lines[i].letters[0];
        const Box room = roomOfCapital(page, shape, boxes[shape]);
        const int opened = lines[i].letters.size() == 1 ? lineOpenedBy(room, all.around(room), lines) : -1;
        if (opened >= 0)
        {
            lines[opened].dropCap = shape;
            placed[shape] = true;
        }
        isPart[i] = opened >= 0 || all.isPartOfOthers(i, page, barriers);
    }
    lines = mapped(filtered(indices(lines.size()), [&](int i) { return !isPart[i]; }), [&](int i) { return lines[i]; });

    for (const Line& line : lines)
    {
        for (const int i : line.letters)
            placed[i] = true;
    }
    const LineIndex lineIndex(lines, boxes);
    shareTouchingLetters(lines, lineIndex, boxes);
    for (const int shape : filtered(chosen, [&](int i) { return !placed[i]; }))
    {
        std::vector<int> around = filtered(lineIndex.around(shape), [&](int i) {
            const std::vector<int>& letters = lines[i].letters;
            return !isRim(page.shapes[shape], page.shapes[letters[letters.size() / 2]], page) &&
                   !isBeyondRule(lines[i], boxes[shape], boxes, barriers);
        });
        sortBy(around, [&](int i) { return distanceOfMark(lines[i], boxes[shape]); });
        const std::vector<int> crossed = filtered(around, [&](int i) { return crosses(lines[i], boxes[shape]); });
        for (const int i : crossed)
            lines[i].shared.push_back(shape);
        if (crossed.empty() && !around.empty() && std::isfinite(distanceOfMark(lines[around[0]], boxes[shape])))
            lines[around[0]].marks.push_back(shape);
    }
}

} // namespace cv::nick::layout
