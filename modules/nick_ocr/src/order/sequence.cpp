// SPDX-License-Identifier: Apache-2.0
#include "order/sequence.hpp"

#include <opencv2/imgproc.hpp>

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// Takes next the block that the others that are left have the weakest claims to precede, and that best continues the
/// last.
std::vector<int> firstGuess(const Precedence& precedence)
{
    const auto softplus = [](double odds) { return std::log1p(std::exp(std::min(odds, 30.0))); };
    const auto claim = [&](int first, int then) { return softplus(precedence.later(first, then)); };
    std::vector<int> left = indices(precedence.later.rows), sequence;
    std::vector<double> claims(left.size());
    for (const int first : left)
    {
        for (const int then : left)
            claims[then] += claim(first, then);
    }
    while (!left.empty())
    {
        const auto cost = [&](int i) {
            return claims[i] + (sequence.empty() ? 0 : softplus(-precedence.next(sequence.back(), i)));
        };
        const auto next = std::min_element(left.begin(), left.end(), [&](int a, int b) { return cost(a) < cost(b); });
        sequence.push_back(*next);
        left.erase(next);
        for (const int then : left)
            claims[then] -= claim(sequence.back(), then);
    }
    return sequence;
}

/// Lets the two neighbouring runs of blocks change places that gain most by it. Returns false if none do.
bool swapRuns(std::vector<int>& sequence, const Precedence& precedence)
{
    // The pairs of a story's blocks all say much the same, so one link counts as much as this many of them. With less,
    // an advertisement breaks into the column beside it, and with more, whole columns come in the wrong order.
    constexpr double LINK = 8;
    // The time grows with the cube of the places at which the sequence may be cut, so only its weakest links are.
    constexpr size_t MOST_CUTS = 48;
    const int count = static_cast<int>(sequence.size());
    // From the block before one cut to the block after another.
    const auto link = [&](int from, int to) {
        return from > 0 && to < count ? LINK * precedence.next(sequence[from - 1], sequence[to]) : 0;
    };
    std::vector<int> cuts = indices(count + 1);
    sortBy(cuts, [&](int cut) { return link(cut, cut); });
    cuts.resize(std::min(cuts.size(), MOST_CUTS));
    std::sort(cuts.begin(), cuts.end());
    Mat1f later(count, count);
    for (int i = 0; i < count * count; i++)
        later(i) = precedence.later(sequence[i / count], sequence[i % count]);
    Mat1d sums;
    integral(later, sums, CV_64F);

    double most = 0.01; // less would be rounding
    Vec3i best;
    for (auto first = cuts.begin(); first != cuts.end(); ++first)
    {
        for (auto middle = first + 1; middle != cuts.end(); ++middle)
        {
            for (auto end = middle + 1; end != cuts.end(); ++end)
            {
                const int a = *first, b = *middle, c = *end;
                const double gain = link(a, b) + link(c, a) + link(b, c) - link(a, a) - link(b, b) - link(c, c) -
                                    (sums(b, c) - sums(a, c) - sums(b, b) + sums(a, b));
                if (gain > most)
                    std::tie(most, best) = std::pair(gain, Vec3i(a, b, c));
            }
        }
    }
    std::rotate(sequence.begin() + best[0], sequence.begin() + best[1], sequence.begin() + best[2]);
    return best != Vec3i();
}

} // namespace

std::vector<int> sequenceOf(const Precedence& precedence)
{
    std::vector<int> sequence = firstGuess(precedence);
    for (size_t swaps = 0; swaps < sequence.size() && swapRuns(sequence, precedence);)
        swaps++;
    return sequence;
}

} // namespace cv::nick::layout
