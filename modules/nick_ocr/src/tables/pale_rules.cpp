// SPDX-License-Identifier: Apache-2.0
#include "tables/pale_rules.hpp"

#include <array>

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

bool holds(const Box& rule, const Box& piece)
{
    return (grown(rule, 1, 1) & piece).area() > 0.9F * piece.area();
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

    /// By how many greys a line through this point differs from both of its sides, or 0 outside the page.
    int ridgeAt(Point2f point, float side) const
    {
        std::array<int, 3> greys{};
        for (int i = 0; i < 3; i++)
        {
            const Point pixel =
                plane_.toSource(turned(point + Point2f(0, side * static_cast<float>(i - 1)))) - Point2f(0.5F, 0.5F);
            if (!Rect(Point(), page_.grey.size()).contains(pixel))
                return 0;
            greys.at(i) = page_.grey(pixel);
        }
        const auto [darker, lighter] = std::minmax(greys[0], greys[2]);
        return std::max(darker - greys[1], greys[1] - lighter);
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
        const auto reached = static_cast<float>(length);
        return reached < LEAST * page_.letterSize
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
    const std::vector<Box> rules = joined(std::vector{whole.across, whole.down});
    const BoxIndex index(rules);
    for (const int i : rules.empty() ? std::vector<int>() : page.freeShapes())
    {
        const Box box = boxes[i];
        const auto holdsIt = [&](int k) {
            return std::min(rules[k].width, rules[k].height) < page.letterSize / 2 && holds(rules[k], box);
        };
        if (!page.shapes[i].onRule && countIf(index.within(box), holdsIt) > 0)
            page.shapes[i].role = Role::RULE;
    }
    return whole;
}

} // namespace cv::nick::layout
