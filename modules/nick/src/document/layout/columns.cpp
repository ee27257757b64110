// SPDX-License-Identifier: Apache-2.0
#include "document/layout/columns.hpp"

#include <map>
#include <set>

#include "base/lists.hpp"

namespace cv::nick::layout {
namespace {

/// Phrases that stand one under another, from the top.
using Stack = std::vector<int>;

/// The white between two stacks, as its middle beside some of their lines.
struct Gutter
{
    int left = 0, right = 0; ///< the stacks
    std::vector<Point2f> course;

    float xAt(float y) const
    {
        const auto below =
            std::partition_point(course.begin(), course.end() - 1, [=](Point2f point) { return point.y < y; });
        return below->x;
    }
    float length() const { return course.back().y - course.front().y; }
};

class ColumnFinder
{
public:
    ColumnFinder(const std::vector<Phrase>& phrases, const std::vector<Box>& pictures, const std::vector<Box>& rules)
        : phrases_(phrases), pictures_(pictures), rules_(rules),
          index_(mapped(phrases, [](const Phrase& phrase) { return phrase.box; })), stackOf_(phrases.size())
    {
        findStacks();
        findGutters();
    }

    /// Parts the phrases at their longest gutter, and each part again.
    std::vector<std::vector<int>> split() const
    {
        std::vector<std::vector<int>> done;
        std::vector<std::pair<std::vector<int>, size_t>> pending{{indices(phrases_.size()), 0}};
        while (!pending.empty())
        {
            auto [part, next] = std::move(pending.back());
            pending.pop_back();
            std::array<std::vector<int>, 4> pieces;
            while (next < gutters_.size() && (pieces[1].empty() || pieces[2].empty()))
                pieces = splitAt(gutters_[next++], part);
            if (pieces[1].empty() || pieces[2].empty())
            {
                if (!part.empty())
                    done.push_back(part);
                continue;
            }
            // The last gutter may reach into more than one piece, as where a heading interrupts it.
            for (size_t i = pieces.size(); i-- > 0;)
                pending.emplace_back(pieces.at(i), next - 1);
        }
        return done;
    }

private:
    /// The phrases of the next row below, if `way` is 1, or above.
    std::vector<int> neighbours(int i, float way) const
    {
        // In heights. It spans double spacing, and an empty line between paragraphs.
        constexpr float REACH = 4.5F;
        const Phrase& phrase = phrases_[i];
        const auto distance = [&](int other) {
            const Box& box = phrases_[other].box;
            const float x = (std::max(box.x, phrase.box.x) + std::min(rightOf(box), rightOf(phrase.box))) / 2;
            const auto at = [=](const Phrase& of) {
                return of.left + (of.right - of.left) * (x - of.box.x) / of.box.width;
            };
            return way * (at(phrases_[other]) - at(phrase)) / phrase.height;
        };
        std::vector<int> found = filtered(index_.within(grown(phrase.box, 0, REACH * phrase.height)),
                                          [&](int other) { return distance(other) > 0.6F && distance(other) < REACH; });
        sortBy(found, distance);
        return filtered(found, [&](int other) { return distance(other) < distance(found[0]) + 0.7F; });
    }

    void findStacks()
    {
        DisjointSets sets(phrases_.size());
        for (const int i : indices(phrases_.size()))
        {
            const std::vector<int> below = neighbours(i, 1);
            if (below.size() == 1 && neighbours(below[0], -1) == std::vector{i} &&
                ratioOf(phrases_[i].height, phrases_[below[0]].height) < 1.6F && phrases_[i].table < 0 &&
                phrases_[below[0]].table < 0)
                sets.join(i, below[0]);
        }
        stacks_ = sets.sets();
        for (const int stack : indices(stacks_.size()))
        {
            sortBy(stacks_[stack], [&](int i) { return phrases_[i].middle(); });
            for (const int i : stacks_[stack])
                stackOf_[i] = stack;
        }
    }

    /// The nearest phrase to the right that shares some of its rows, or nearly; or -1.
    int rightNeighbour(int i, float limit) const
    {
        const Phrase& phrase = phrases_[i];
        const float edge = rightOf(phrase.box);
        std::vector<int> found =
            filtered(index_.within(grown(Box(edge, phrase.right, limit - edge, 0), 0, phrase.height)),
                     [&](int other) { return phrases_[other].box.x > edge - phrase.height / 2 && other != i; });
        sortBy(found, [&](int other) {
            return phrases_[other].box.x - edge + 4 * phrase.height * std::abs(offsetOf(phrase, phrases_[other]));
        });
        return found.empty() ? -1 : found[0];
    }

    void findGutters()
    {
        float limit = -HUGE_VALF;
        for (const Phrase& phrase : phrases_)
            limit = std::max(limit, rightOf(phrase.box));
        std::map<std::pair<int, int>, std::vector<std::pair<int, int>>> pairs;
        inRow_.resize(phrases_.size());
        for (const Stack& stack : stacks_)
        {
            for (const int i : stack)
            {
                const int other = rightNeighbour(i, limit);
                if (other < 0 || stackOf_[other] == stackOf_[i])
                    continue;
                pairs[{stackOf_[i], stackOf_[other]}].emplace_back(i, other);
                if (phrases_[other].isNumber && std::abs(offsetOf(phrases_[i], phrases_[other])) < 0.3F)
                    inRow_[i] = true;
            }
        }
        isProse_ = mapped(stacks_, [&](const Stack& stack) { return isProse(stack); });
        for (const auto& [stacks, flanks] : pairs)
        {
            if (!isGutter(stacks_[stacks.first], stacks_[stacks.second], flanks))
                continue;
            Gutter gutter{stacks.first, stacks.second, {}};
            for (const int i : indices(flanks.size()))
            {
                // Short lines and indents say nothing of where the columns end.
                float from = -HUGE_VALF, to = HUGE_VALF;
                for (int k = std::max(i - 3, 0); k < std::min(i + 4, static_cast<int>(flanks.size())); k++)
                {
                    from = std::max(from, rightOf(phrases_[flanks[k].first].box));
                    to = std::min(to, phrases_[flanks[k].second].box.x);
                }
                const Phrase &left = phrases_[flanks[i].first], &right = phrases_[flanks[i].second];
                const float x =
                    from < to ? std::max((from + to) / 2, to - 2 * right.height) : right.box.x - right.height;
                gutter.course.emplace_back(x, left.right);
            }
            gutters_.push_back(gutter);
        }
        sortBy(gutters_, [](const Gutter& gutter) { return -gutter.length(); });
    }

    template <class Test>
    double shareOf(const Stack& stack, const Test& test) const
    {
        return countIf(stack, [&](int i) { return test(phrases_[i]); }) / static_cast<double>(stack.size());
    }

    /// Running text fills its lines, and breaks them in the middle of sentences.
    bool isProse(const Stack& stack) const
    {
        const int full = countIf(indices(stack.size()), [&](size_t i) {
            const auto widthAt = [&](size_t k) { return k < stack.size() ? phrases_[stack[k]].box.width : 0; };
            return widthAt(i) > 0.75F * std::max(widthAt(i - 1), widthAt(i + 1)) && !phrases_[stack[i]].isNumber;
        });
        const int characters = median(mapped(stack, [&](int i) { return phrases_[i].characters; }));
        const double continuing =
            shareOf(stack, [](const Phrase& phrase) { return phrase.continues && phrase.words > 1; });
        const bool hasFigures = 2 * countIf(stack, [&](int i) { return inRow_[i]; }) > static_cast<int>(stack.size());
        return stack.size() >= 2 &&
               5 * static_cast<size_t>(full) >= std::min(3 * stack.size(), 5 * (stack.size() - 1)) &&
               ((characters >= 12 && continuing >= 0.4) || (characters >= 22 && stack.size() >= 3 && !hasFigures));
    }

    /// Such as an address: a few words on each line, flush left.
    bool isShortText(const Stack& stack) const
    {
        const Phrase& first = phrases_[stack[0]];
        return stack.size() >= 3 && stack.size() <= 7 &&
               shareOf(stack,
                       [](const Phrase& phrase) { return phrase.words >= 2 && !phrase.isNumber && !phrase.isLabel; }) >=
                   0.7 &&
               shareOf(stack,
                       [&](const Phrase& phrase) { return std::abs(phrase.box.x - first.box.x) < first.height; }) ==
                   1 &&
               countIf(stack, [&](int i) { return inRow_[i]; }) == 0;
    }

    bool isGutter(const Stack& left, const Stack& right, const std::vector<std::pair<int, int>>& flanks) const
    {
        const float gap = ranked(mapped(flanks, [&](const auto& pair) { return phrases_[pair.second].box.x - rightOf(phrases_[pair.first].box); }), 0);
        // Spaces line up by chance over a few lines.
        if (flanks.size() < 4 && gap < 1.3F * std::min(phrases_[left[0]].height, phrases_[right[0]].height))
            return false;
        const bool leftProse = isProse_[stackOf_[left[0]]], rightProse = isProse_[stackOf_[right[0]]];
        if (leftProse && rightProse)
            return flanks.size() >= 2;
        // Line numbers, bullets and labels belong to the line that they stand on.
        const int level = countIf(flanks, [&](const auto& pair) {
            return std::abs(offsetOf(phrases_[pair.first], phrases_[pair.second])) < 0.3F;
        });
        if (leftProse || rightProse)
        {
            const Stack &prose = leftProse ? left : right, &other = leftProse ? right : left;
            const auto heightOf = [&](const Stack& stack) {
                return median(mapped(stack, [&](int i) { return phrases_[i].height; }));
            };
            const bool isOutOfStep = 10 * static_cast<size_t>(level) < 6 * std::min(other.size(), flanks.size());
            const bool isText =
                median(mapped(other, [&](int i) { return phrases_[i].isNumber ? 0 : phrases_[i].characters; })) >= 5;
            return isText && (ratioOf(heightOf(prose), heightOf(other)) > 1.6F ||
                              (isOutOfStep && (other.size() >= 3 || prose.size() >= 6)));
        }
        return flanks.size() >= 2 && isShortText(left) && isShortText(right) && gap > 8 * phrases_[left[0]].height;
    }

    /// From `start`, how far the columns lead on downwards if `way` is 1, or upwards.
    float endOf(const Gutter& gutter, std::vector<int> part, float start, float way) const
    {
        // In heights. More white than this across the whole part ends its columns.
        constexpr float WIDEST_BREAK = 3;
        const float height = phrases_[stacks_[gutter.left][0]].height;
        const auto nearEdge = [&](const Box& box) { return way > 0 ? box.y : -bottomOf(box); };
        const auto farEdge = [&](const Box& box) { return way > 0 ? bottomOf(box) : -box.y; };
        part = filtered(part, [&](int i) { return way * phrases_[i].middle() > way * start; });
        sortBy(part, [&](int i) { return nearEdge(phrases_[i].box); });
        float end = way * start, inked = end + height;
        for (const int i : part)
        {
            const Phrase& phrase = phrases_[i];
            for (const Box& picture : pictures_)
                inked = nearEdge(picture) < inked + WIDEST_BREAK * height ? std::max(inked, farEdge(picture)) : inked;
            const bool isOwn = stackOf_[i] == gutter.left || stackOf_[i] == gutter.right;
            if (crosses(i, gutter))
            {
                if (isOwn || !isInset(i, gutter))
                    return way * std::min(end, way * phrase.middle() - height / 2);
            }
            else if (!isOwn &&
                     (nearEdge(phrase.box) > inked + WIDEST_BREAK * height || startsSection(gutter, i, way * end, way)))
                break;
            end = std::max(end, way * phrase.middle());
            inked = std::max(inked, farEdge(phrase.box));
        }
        return way * end;
    }

    /// Whether a phrase beyond `y` lies past a rule across the gutter, or is a heading where both columns end together.
    bool startsSection(const Gutter& gutter, int i, float y, float way) const
    {
        const Phrase& phrase = phrases_[i];
        const auto last = [&](int stack) { return phrases_[way > 0 ? stacks_[stack].back() : stacks_[stack].front()]; };
        const Phrase left = last(gutter.left), right = last(gutter.right);
        const float x = gutter.xAt(y);
        if (!rules_.within(Box(Point2f(x - 1, y), Point2f(x + 1, phrase.middle()))).empty())
            return true;
        const Box across = left.box | right.box;
        const bool isAlone =
            index_.within(Box(across.x, phrase.box.y, across.width, phrase.box.height) | phrase.box).size() == 1;
        return phrase.height > 1.5F * left.height && isAlone &&
               std::abs(left.middle() - right.middle()) < 2 * left.height &&
               std::abs(y - left.middle()) < 2 * left.height;
    }

    bool crosses(int i, const Gutter& gutter) const
    {
        const Phrase& phrase = phrases_[i];
        const float x = gutter.xAt(phrase.middle()), slack = phrases_[stacks_[gutter.left][0]].height;
        return !isFlank(i, gutter) && phrase.box.x < x - slack && rightOf(phrase.box) > x + slack;
    }

    /// Whether it is one of the lines that the gutter was found between.
    bool isFlank(int i, const Gutter& gutter) const
    {
        return (stackOf_[i] == gutter.left || stackOf_[i] == gutter.right) &&
               phrases_[i].right >= gutter.course.front().y && phrases_[i].right <= gutter.course.back().y;
    }

    /// Whether the columns flow around it, as they do around a caption or a quotation between them.
    bool isInset(int i, const Gutter& gutter) const
    {
        const Phrase& phrase = phrases_[i];
        const float reach = 12 * phrases_[stacks_[gutter.left][0]].height;
        const Box row = grown(phrase.box, 0, phrase.height);
        const auto hasProse = [&](float x) {
            return countIf(index_.within(Box(x, row.y, reach, row.height)), [&](int other) {
                       return stackOf_[other] != stackOf_[i] && isProse_[stackOf_[other]] &&
                              overlapAcross(phrases_[other].box, row) < 0;
                   }) > 0;
        };
        // A heading over two columns of three has prose on one side only.
        return stacks_[stackOf_[i]].size() <= 12 && hasProse(row.x - reach) && hasProse(rightOf(row));
    }

    /// What lies above the gutter, left of it, right of it and below it.
    std::array<std::vector<int>, 4> splitAt(const Gutter& gutter, const std::vector<int>& part) const
    {
        std::array<std::vector<int>, 4> pieces;
        const std::vector<int> left =
            filtered(part, [&](int i) { return stackOf_[i] == gutter.left && isFlank(i, gutter); });
        if (left.empty() || countIf(part, [&](int i) { return stackOf_[i] == gutter.right; }) == 0)
            return pieces;
        const float start = median(mapped(left, [&](int i) { return phrases_[i].middle(); }));
        float top = endOf(gutter, part, start, -1);
        const float bottom = endOf(gutter, part, start, 1);
        top = withoutLastLine(part, top);
        std::set<int> insets;
        for (const int i : part)
        {
            if (phrases_[i].middle() >= top && phrases_[i].middle() <= bottom && crosses(i, gutter))
                insets.insert(stackOf_[i]);
        }
        for (const int i : part)
        {
            const float y = phrases_[i].middle();
            const bool isLeft =
                isFlank(i, gutter) ? stackOf_[i] == gutter.left : middleOf(phrases_[i].box).x < gutter.xAt(y);
            pieces.at(y < top ? 0 : y > bottom || insets.count(stackOf_[i]) > 0 ? 3 : isLeft ? 1 : 2).push_back(i);
        }
        return pieces;
    }

    /// Lowers `top` past the short last line of a paragraph that spans the columns.
    float withoutLastLine(const std::vector<int>& part, float top) const
    {
        std::vector<int> below = filtered(part, [&](int i) { return phrases_[i].middle() >= top; });
        sortBy(below, [&](int i) { return phrases_[i].middle(); });
        if (below.size() < 2)
            return top;
        const Phrase& first = phrases_[below[0]];
        const std::vector<int> above = neighbours(below[0], -1);
        const bool isLast = above.size() == 1 &&
                            first.middle() - phrases_[above[0]].middle() < phrases_[below[1]].middle() - first.middle();
        return isLast ? first.middle() + first.height / 2 : top;
    }

    const std::vector<Phrase>& phrases_;
    const std::vector<Box>& pictures_;
    BoxIndex rules_, index_;
    std::vector<Stack> stacks_;
    std::vector<int> stackOf_;
    std::vector<bool> isProse_; ///< for each stack
    std::vector<bool> inRow_;   ///< a number follows it on the same line
    std::vector<Gutter> gutters_;
};

} // namespace

std::vector<std::vector<int>> splitIntoColumns(const std::vector<Phrase>& phrases, const std::vector<Box>& pictures,
                                               const std::vector<Box>& rules)
{
    return ColumnFinder(phrases, pictures, rules).split();
}

} // namespace cv::nick::layout
