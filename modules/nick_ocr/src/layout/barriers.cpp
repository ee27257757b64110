// SPDX-License-Identifier: Apache-2.0
#include "layout/barriers.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {

Barriers::Barriers(const std::vector<Box>& rules, const std::vector<Box>& boxes, const std::vector<int>& letters)
    : index_(rules), isBorder_(rules.size())
{
    // In a letter's height: how far it reaches past a rule that runs through it, and the sides of a border's box.
    // A wider box is that of a rule that leans, and says too little of where it runs.
    constexpr float PAST = 0.1F, SHORTEST = 4, WIDEST = 0.4F;
    // The share of the rules beside letters that may run through some.
    constexpr double FEW = 0.25;
    std::vector<bool> isNear(rules.size()), isThrough(rules.size());
    for (const int i : rules.empty() ? std::vector<int>() : letters)
    {
        const Box& box = boxes[i];
        for (const int k : index_.within(grown(box, box.height, 0)))
        {
            isNear[k] = isNear[k] || (rules[k].height > SHORTEST * box.height && rules[k].width < WIDEST * box.height);
            isThrough[k] =
                isThrough[k] || std::min(rules[k].x - box.x, rightOf(box) - rightOf(rules[k])) > PAST * box.height;
        }
    }
    const auto count = [](const std::vector<bool>& flags) { return countIf(flags, [](bool flag) { return flag; }); };
    const bool isSquared = count(isThrough) > FEW * count(isNear);
    for (const int k : indices(rules.size()))
        isBorder_[k] = isNear[k] && !isThrough[k] && !isSquared;
}

bool Barriers::part(const Box& a, const Box& b, float height) const
{
    // A rule that is no border needs this many heights between the shapes.
    constexpr float MIN_PADDING = 0.4F;
    return countIf(between(middleOf(a), middleOf(b)),
                   [&](int k) { return isBorder_[k] || -overlapX(a, b) > MIN_PADDING * height; }) > 0;
}

std::vector<std::vector<int>> Barriers::parted(const std::vector<std::vector<int>>& words,
                                               const std::vector<Box>& boxes) const
{
    std::vector<std::vector<int>> parts;
    for (const std::vector<int>& word : words)
    {
        for (const int i : indices(word.size()))
        {
            if (i == 0 || part(boxes[word[i - 1]], boxes[word[i]], HUGE_VALF))
                parts.emplace_back();
            parts.back().push_back(word[i]);
        }
    }
    return parts;
}

} // namespace cv::nick::layout
