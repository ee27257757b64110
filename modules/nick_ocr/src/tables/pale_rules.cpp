// SPDX-License-Identifier: Apache-2.0
#include "tables/pale_rules.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

bool holds(const Box& rule, const Box& piece)
{
    return (grown(rule, 1, 1) & piece).area() > 0.9F * piece.area();
}

/// Whether nearly all of the shape lies in these boxes. It may be a corner, where two rules meet.
bool liesOn(const std::vector<Box>& rules, const Shape& shape, const Mapping& plane)
{
    const Matx23f linear = plane.linearAt(middleOf(shape.box));
    int outside = 0;
    for (const Run& run : shape.runs)
    {
        for (int x = run.columns.start; x < run.columns.end; x++)
        {
            const Point2f point = linear * Vec3f(static_cast<float>(x) + 0.5F, static_cast<float>(run.y) + 0.5F, 1);
            if (countIf(rules, [&](const Box& rule) { return rule.contains(point); }) == 0 &&
                10 * ++outside > shape.area)
                return false;
        }
    }
    return true;
}

/// Follows the rules of one direction. Its boxes and points are transposed for those that run down.
class Follower
{
public:
    Follower(const Page& page, const Mapping& plane, bool isDown) : page_(page), plane_(plane), isDown_(isDown) {}

    /// A hairline among the `shapes` may be all that is left of a rule.
    std::vector<Box> completed(const std::vector<Box>& rules, const std::vector<Box>& shapes) const
    {
        // In letters. A rule that starts from a shape has to be this long.
        constexpr float HAIR = 0.25F, SHORTEST = 5;
        // The grain of the paper shows a line here and there, and so do the strokes of letters, but not in these shares
        // of its places.
        constexpr float OF_RULE = 0.8F, OF_HAIRLINE = 0.92F;
        const auto allTurned = [&](const std::vector<Box>& boxes) {
            std::vector<Box> all = mapped(boxes, [&](const Box& box) { return turned(box); });
            sortBy(all, [](const Box& box) { return -box.width; });
            return all;
        };
        const float size = page_.letterSize;
        const auto isHairline = [=](const Box& box) {
            return box.height <= HAIR * size && box.width >= 3 * box.height;
        };
        const std::vector<Box> seeds = joined(std::vector{allTurned(rules), filtered(allTurned(shapes), isHairline)});
        const BoxIndex index(seeds);
        std::vector<bool> isTaken(seeds.size());
        std::vector<Box> whole;
        for (const int i : indices(seeds.size()))
        {
            if (isTaken[i])
                continue;
            const bool isRule = static_cast<size_t>(i) < rules.size();
            const float share = isRule ? OF_RULE : OF_HAIRLINE;
            const Box& seed = seeds[i];
            const Box rule = seed.height < size / 2 ? seed | beyond(seed, -1, share) | beyond(seed, 1, share) : seed;
            if (!isRule && rule.width < seed.width + SHORTEST * size)
                continue;
            for (const int k : index.within(rule))
                isTaken[k] = isTaken[k] || holds(rule, seeds[k]);
            whole.push_back(turned(rule));
        }
        return whole;
    }

private:
    Point2f turned(Point2f point) const { return isDown_ ? Point2f(point.y, point.x) : point; }
    Box turned(const Box& box) const { return {turned(box.tl()), turned(box.br())}; }

    /// By how many greys a line through this point differs from both of its sides, or 0 outside the page. A line along
    /// the page's edge has only one side.
    int ridgeAt(Point2f point, float side) const
    {
        const auto greyAt = [&](float offset) {
            const Point pixel = plane_.toSource(turned(point + Point2f(0, offset))) - Point2f(0.5F, 0.5F);
            return Rect(Point(), page_.grey.size()).contains(pixel) ? int{page_.grey(pixel)} : -1;
        };
        const int own = greyAt(0), above = greyAt(-side), below = greyAt(side), lighter = std::max(above, below);
        const int darker = std::min(above, below) < 0 ? lighter : std::min(above, below);
        return own < 0 || lighter < 0 ? 0 : std::max(darker - own, own - lighter);
    }

    /// How the rule goes on to the right if `way` is 1, or to the left if it is -1.
    Box beyond(const Box& rule, float way, float share) const
    {
        // A rule stands out by this many greys. It may be hidden for GAP, and has to go on for LEAST, both in letters.
        constexpr int CLEAR = 16;
        constexpr float GAP = 0.4F, LEAST = 1.5F;
        const float start = way > 0 ? rightOf(rule) : rule.x, y = middleOf(rule).y, side = rule.height / 2 + 1.5F;
        int length = 0, shown = 0;
        for (int step = 1; static_cast<float>(step - length) < GAP * page_.letterSize + 2; step++)
        {
            const auto shows = [&](float dy) {
                return ridgeAt({start + way * static_cast<float>(step), y + dy}, side) >= CLEAR;
            };
            if ((shows(0) || shows(-0.7F) || shows(0.7F)) &&
                static_cast<float>(++shown) >= share * static_cast<float>(step) - 3)
                length = step;
        }
        // A rule that comes within these pixels of the picture's edge runs into it, where a frame may hide its end.
        constexpr float CLOSE = 2;
        const Point next = plane_.toSource(turned(Point2f(start + way * (static_cast<float>(length) + CLOSE + 1), y)));
        const bool isAtEdge = !Rect(Point(), page_.grey.size()).contains(next);
        const float reached = static_cast<float>(length) + (isAtEdge ? CLOSE : 0);
        return reached < LEAST * page_.letterSize && !isAtEdge
                   ? Box()
                   : Box(way > 0 ? start : start - reached, rule.y, reached, rule.height);
    }

    const Page& page_;
    const Mapping& plane_;
    bool isDown_;
};

} // namespace

Ruling completed(const Ruling& ruling, Page& page, const Mapping& plane)
{
    const std::vector<Box> boxes = page.boxesIn(plane),
                           shapes = mapped(page.freeShapes(), [&](int i) { return boxes[i]; });
    Ruling whole{Follower(page, plane, false).completed(ruling.across, shapes),
                 Follower(page, plane, true).completed(ruling.down, shapes)};
    const auto isThin = [&](const Box& rule) { return std::min(rule.width, rule.height) < page.letterSize / 2; };
    const std::vector<Box> rules = mapped(filtered(joined(std::vector{whole.across, whole.down}), isThin),
                                          [](const Box& rule) { return grown(rule, 1, 1); });
    const BoxIndex index(rules);
    for (const int i : rules.empty() ? std::vector<int>() : page.freeShapes())
    {
        const std::vector<Box> close = mapped(index.within(boxes[i]), [&](int k) { return rules[k]; });
        if (!close.empty() && liesOn(close, page.shapes[i], plane))
            page.shapes[i].role = Role::RULE;
    }
    return whole;
}

} // namespace cv::nick::layout
