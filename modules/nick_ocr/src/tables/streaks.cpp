// SPDX-License-Identifier: Apache-2.0
#include "tables/streaks.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {

std::vector<Box> withoutStreaks(const std::vector<Box>& rules, const Page& page, const Mapping& plane)
{
    constexpr float SPACING = 0.4F; // in letters: the widest gap within a word
    // A streak cuts into this many words, and into one for every so many letters beside it.
    constexpr int FEWEST = 3, LETTERS = 15;
    // Of the page's height. The rules of a cramped form cut as many words, but they leave a wider margin.
    constexpr float MARGIN = 0.06F;
    const Box paper = plane.boxFromSource(Box(Point2f(), Size2f(page.grey.size())));
    const auto reachesEdge = [&](const Box& rule) {
        return std::min(rule.y - paper.y, bottomOf(paper) - bottomOf(rule)) < MARGIN * paper.height;
    };
    if (countIf(rules, reachesEdge) == 0)
        return rules;
    const std::vector<Box> boxes = page.boxesIn(plane);
    const BoxIndex index(boxes, page.freeShapes());
    const auto isCutFromWord = [&](int i) {
        const Box& box = boxes[i];
        const auto hasNeighbour = [&](float x) {
            const Box beside(x, box.y, SPACING * page.letterSize, box.height);
            return countIf(index.within(beside), [=](int other) { return other != i; }) > 0;
        };
        return page.shapes[i].onRule && hasNeighbour(box.x - SPACING * page.letterSize) && hasNeighbour(rightOf(box));
    };
    return filtered(rules, [&](const Box& rule) {
        const int cut = countIf(index.within(grown(rule, 1, 0)), isCutFromWord);
        return !reachesEdge(rule) || cut < FEWEST ||
               LETTERS * cut < static_cast<int>(index.within(grown(rule, page.letterSize, 0)).size());
    });
}

} // namespace cv::nick::layout
