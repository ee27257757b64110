// SPDX-License-Identifier: Apache-2.0
#include "ocr/vote.hpp"

#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "ocr/words.hpp"

namespace cv::nick {
namespace {

std::vector<TextBox> boxesOf(const Words& words)
{
    return mapped(words, [](const PlacedWord& placed) { return placed.word; });
}

/// The best of the texts that were read for one piece.
Words bestOf(std::vector<Words> pieces)
{
    // A reading counts e times as much as one with this much less confidence.
    constexpr float SCALE = 20;
    pieces = filtered(pieces, [](const Words& piece) { return !piece.empty(); });
    sortBy(pieces, [](const Words& piece) { return -meanConfidence(boxesOf(piece)); });
    std::map<std::string, float> support;
    for (const Words& piece : pieces)
        support[joinWords(boxesOf(piece))] += std::exp(meanConfidence(boxesOf(piece)) / SCALE);
    sortBy(pieces, [&](const Words& piece) { return -support[joinWords(boxesOf(piece))]; });
    return pieces.empty() ? Words() : pieces.front();
}

} // namespace

Words vote(const std::vector<Words>& readings, float slack)
{
    std::vector<float> cuts;
    for (size_t i = 1; i < readings[0].size(); i++)
    {
        const float cut = (readings[0][i - 1].right + readings[0][i].left) / 2;
        const auto spansIt = [=](const PlacedWord& word) {
            return word.left < cut - slack && word.right > cut + slack;
        };
        if (countIf(readings, [&](const Words& words) { return countIf(words, spansIt) > 0; }) == 0)
            cuts.push_back(cut);
    }
    cuts.push_back(HUGE_VALF);

    Words chosen;
    float from = -HUGE_VALF;
    for (const float to : cuts)
    {
        const auto isInside = [=](const PlacedWord& word) {
            return word.left + word.right > 2 * from && word.left + word.right <= 2 * to;
        };
        const Words best = bestOf(mapped(readings, [&](const Words& words) { return filtered(words, isInside); }));
        chosen.insert(chosen.end(), best.begin(), best.end());
        from = std::max(from, to);
    }
    return chosen;
}

} // namespace cv::nick
