// SPDX-License-Identifier: Apache-2.0
#include "order/neighbours.hpp"

namespace cv::nick::layout {
namespace {

// How far a neighbour is looked for, in heights. Each search tries a tenth of that first, which mostly suffices.
constexpr float ACROSS = 100, DOWN = 30;

/// `way` is 1 for the right and -1 for the left.
int besideOf(const Phrase& own, float way, const std::vector<Phrase>& phrases, const BoxIndex& index)
{
    // In heights. The lines of the next column may lie half a pitch higher, and those of this one lie further off.
    constexpr float MAX_OFFSET = 1.15F, COST_OF_OFFSET = 3;
    const float edge = way > 0 ? rightOf(own.box) : own.box.x, y = way > 0 ? own.right : own.left;
    int best = -1;
    float least = HUGE_VALF;
    for (const float reach : {ACROSS / 10, ACROSS})
    {
        if (best >= 0)
            break;
        const Point2f step = Point2f(1, own.slope) * way * reach * own.height;
        for (const int i : index.within(grown(Box(Point2f(edge, y), Point2f(edge, y) + step), 0, own.height)))
        {
            const Phrase &first = way > 0 ? own : phrases[i], &second = way > 0 ? phrases[i] : own;
            const float offset = std::abs(offsetOf(first, second)), gap = second.box.x - rightOf(first.box);
            const float cost = gap + COST_OF_OFFSET * offset * own.height;
            if (gap > -std::min({first.box.width / 2, second.box.width / 2, own.height}) && offset < MAX_OFFSET &&
                cost < least)
            {
                best = i;
                least = cost;
            }
        }
    }
    return best;
}

/// How far `other` lies below `own`, where both are.
float dropOf(const Phrase& own, const Phrase& other)
{
    const float x = (std::max(own.box.x, other.box.x) + std::min(rightOf(own.box), rightOf(other.box))) / 2;
    const auto levelOf = [=](const Phrase& phrase) {
        return phrase.left + (phrase.right - phrase.left) * (x - phrase.box.x) / phrase.box.width;
    };
    return levelOf(other) - levelOf(own);
}

/// The first and the last phrase of the nearest row below, if `way` is 1, or above.
std::pair<int, int> stackedOn(const Phrase& own, float way, const std::vector<Phrase>& phrases, const BoxIndex& index)
{
    const auto distanceOf = [&](int i) { return way * dropOf(own, phrases[i]) - phrases[i].height / 2; };
    std::vector<int> found;
    for (const float reach : {DOWN / 10, DOWN})
    {
        if (!found.empty())
            break;
        const Box ahead(Point2f(own.box.x, own.middle()),
                        Point2f(rightOf(own.box), own.middle() + way * reach * own.height));
        found = filtered(index.within(ahead), [&](int i) { return distanceOf(i) > own.height / 5; });
    }
    if (found.empty())
        return {-1, -1};
    const float nearest = quantileOf(mapped(found, distanceOf), 0);
    found = filtered(found, [&](int i) { return distanceOf(i) < nearest + 0.7F * own.height; });
    sortBy(found, [&](int i) { return phrases[i].box.x; });
    return {found.front(), found.back()};
}

} // namespace

Mat1i neighboursOf(const std::vector<Phrase>& phrases)
{
    const BoxIndex index(boxesOf(phrases));
    Mat1i neighbours(static_cast<int>(phrases.size()), NEIGHBOURS);
    for (const int i : indices(phrases.size()))
    {
        int* const row = neighbours[i];
        row[BEFORE] = besideOf(phrases[i], -1, phrases, index);
        row[AFTER] = besideOf(phrases[i], 1, phrases, index);
        std::tie(row[FIRST_ABOVE], row[LAST_ABOVE]) = stackedOn(phrases[i], -1, phrases, index);
        std::tie(row[FIRST_BELOW], row[LAST_BELOW]) = stackedOn(phrases[i], 1, phrases, index);
    }
    return neighbours;
}

void describeNeighbour(learned::Features& features, const std::vector<Phrase>& phrases, int own, int other, int side)
{
    const Phrase &a = phrases[own], &b = phrases[other < 0 ? own : other];
    const float unit = other < 0 ? 0 : 1 / a.height;
    features.add(other >= 0);
    features.addRatio(b.height, a.height);
    if (side == BEFORE || side == AFTER)
    {
        const float offset = side == AFTER ? offsetOf(a, b) : offsetOf(b, a);
        features.addWide(-overlapX(a.box, b.box) * unit, other < 0 ? 0 : 3 * std::abs(offset));
        return;
    }
    // The pitch of lines varies little, so its finer steps get a feature of their own.
    const float pitch = std::abs(dropOf(a, b)) * unit;
    features.add(std::min(pitch, 4.F) - 2);
    features.addWide(pitch, (b.box.x - a.box.x) * unit, (rightOf(b.box) - rightOf(a.box)) * unit,
                     std::abs(middleOf(b.box).x - middleOf(a.box).x) * unit);
}

} // namespace cv::nick::layout
