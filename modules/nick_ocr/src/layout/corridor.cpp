// SPDX-License-Identifier: Apache-2.0
#include "layout/corridor.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// The limits on the width of a corridor. All these lengths are in heights of the text beside it.
constexpr float NARROWEST = 0.45F, WIDEST = 2.5F;
constexpr float LEAN = 0.12F; // for each height down, as on a curled page
// This much white space on both sides ends the columns. Less is enough to set off a running head or foot of one row.
constexpr float SECTION_BREAK = 5.5F, UNDER_HEAD = 2.2F, OVER_FOOT = 3.2F;
constexpr float HEADING = 1.5F;

class Tracer
{
public:
    Tracer(const std::vector<Phrase>& phrases, const std::vector<int>& part, int seed)
        : phrases_(phrases), part_(part), seed_(seed), height_(at(seed).height)
    {}

    /// Follows the corridor downwards if `way` is 1, and upwards if it is -1. The nearest neighbour comes first.
    Corridor follow(int way) const
    {
        Corridor neighbours;
        Vec2f span(at(seed_).box.x - height_, at(seed_).box.x);
        float y = at(seed_).middle();
        for (int i = seed_ + way; i >= 0 && i < static_cast<int>(part_.size()); i += way)
        {
            const Phrase& phrase = at(i);
            const float room = std::clamp(LEAN * std::abs(phrase.middle() - y), 0.F,
                                          std::max((WIDEST * height_ - span[1] + span[0]) / 2, 0.F));
            span += Vec2f(-room, room);
            y = phrase.middle();
            const float before = phrase.box.x - span[0], after = span[1] - rightOf(phrase.box);
            if (std::max(before, after) < NARROWEST * height_)
            {
                if (phrase.kind != Phrase::PICTURE && !isInset(i))
                    break;
                neighbours.push_back({part_[i], Side::ACROSS, 0, 0});
            }
            else if (phrase.kind == Phrase::PICTURE || phrase.kind == Phrase::RULE)
                neighbours.push_back({part_[i], before > after ? Side::RIGHT : Side::LEFT, 0, 0});
            else if (before > after)
            {
                span[1] = std::min(span[1], phrase.box.x);
                neighbours.push_back({part_[i], Side::RIGHT, phrase.box.x - span[1], 0});
            }
            else
            {
                span[0] = std::max(span[0], rightOf(phrase.box));
                neighbours.push_back({part_[i], Side::LEFT, span[0] - rightOf(phrase.box), 0});
            }
        }
        return neighbours;
    }

private:
    const Phrase& at(int i) const { return phrases_[part_[i]]; }

    /// Whether running text flows past it on both sides, as it does past a caption or a quotation between two columns.
    bool isInset(int i) const
    {
        constexpr int NEARBY = 8;
        const Box row = grown(at(i).box, 0, height_);
        bool left = false, right = false;
        for (int k = std::max(i - NEARBY, 0); k < std::min(i + NEARBY, static_cast<int>(part_.size())); k++)
        {
            const bool flows = at(k).words >= 3 && !at(k).isNumber && overlapY(at(k).box, row) > 0;
            left = left || (flows && rightOf(at(k).box) < row.x);
            right = right || (flows && at(k).box.x > rightOf(row));
        }
        return left && right && at(i).kind == Phrase::TEXT;
    }

    const std::vector<Phrase>& phrases_;
    const std::vector<int>& part_;
    int seed_;
    float height_;
};

void measureWhiteSpace(Corridor& corridor, const std::vector<Phrase>& phrases)
{
    std::vector<float> tops(corridor.size() + 1, HUGE_VALF);
    for (size_t i = corridor.size(); i-- > 0;)
        tops[i] = std::min(tops[i + 1], phrases[corridor[i].phrase].box.y);
    float bottom = -HUGE_VALF;
    for (const int i : indices(corridor.size()))
    {
        corridor[i].white = i == 0 ? 0 : tops[i] - bottom;
        bottom = std::max(bottom, bottomOf(phrases[corridor[i].phrase].box));
    }
}

/// Whether it is large, and has nothing beside it.
bool isHeading(const Corridor& corridor, size_t i, const std::vector<Phrase>& phrases, float height)
{
    const Phrase& phrase = phrases[corridor[i].phrase];
    return phrase.kind == Phrase::TEXT && phrase.height > HEADING * height && (i == 0 || corridor[i].white > 0) &&
           (i + 1 == corridor.size() || corridor[i + 1].white > 0);
}

} // namespace

Corridor traceCorridor(const std::vector<Phrase>& phrases, const std::vector<int>& part, int seed)
{
    const float height = phrases[part[seed]].height;
    const Tracer tracer(phrases, part, seed);
    Corridor corridor = tracer.follow(-1);
    std::reverse(corridor.begin(), corridor.end());
    size_t first = corridor.size(), end = first + 1;
    corridor = joined(std::vector{corridor, {{part[seed], Side::RIGHT, 0, 0}}, tracer.follow(1)});
    measureWhiteSpace(corridor, phrases);

    // A heading is one of its column's own only if that column alone goes on after it.
    const auto opensSection = [&](size_t i) {
        return i + 1 == corridor.size() ||
               std::any_of(&corridor[i], corridor.data() + corridor.size(),
                           [&](const Neighbour& neighbour) { return neighbour.side != corridor[i].side; });
    };
    while (first > 0 && corridor[first].white < SECTION_BREAK * height &&
           !isHeading(corridor, first - 1, phrases, height))
        first--;
    while (end < corridor.size() && corridor[end].white < SECTION_BREAK * height &&
           !(isHeading(corridor, end, phrases, height) && opensSection(end)))
        end++;

    const auto isOneRow = [&](size_t a, size_t b) {
        return std::abs(phrases[corridor[a].phrase].middle() - phrases[corridor[b].phrase].middle()) < height;
    };
    size_t head = first + 1, foot = end - 1;
    while (head < end && isOneRow(first, head))
        head++;
    while (foot > first && isOneRow(foot - 1, end - 1))
        foot--;
    if (head < foot && corridor[foot].white > OVER_FOOT * height)
        end = foot;
    // The short last line of a paragraph that spans the columns is nearer to that than to them.
    const int above = static_cast<int>(std::find(part.begin(), part.end(), corridor[first].phrase) - part.begin()) - 1;
    const bool isLastLine =
        first == 0 && head == 1 && above >= 0 && head < end && phrases[corridor[0].phrase].continues &&
        phrases[corridor[0].phrase].box.y - bottomOf(phrases[part[above]].box) < corridor[head].white;
    if (head < end && (corridor[head].white > UNDER_HEAD * height || isLastLine))
        first = head;
    return {corridor.begin() + static_cast<std::ptrdiff_t>(first), corridor.begin() + static_cast<std::ptrdiff_t>(end)};
}

} // namespace cv::nick::layout
