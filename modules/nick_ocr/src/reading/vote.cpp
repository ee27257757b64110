// SPDX-License-Identifier: Apache-2.0
#include "reading/vote.hpp"

#include <cmath>
#include <map>

#include "engines/words.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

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

/// Cuts the readings wherever all of them part two words, and joins what `choose` takes of each piece.
template <class Choose>
Words pieceByPiece(const std::vector<Words>& readings, float slack, const Choose& choose)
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
        const Words best = choose(mapped(readings, [&](const Words& words) { return filtered(words, isInside); }));
        chosen.insert(chosen.end(), best.begin(), best.end());
        from = std::max(from, to);
    }
    return chosen;
}

} // namespace

std::vector<TextBox> boxesOf(const Words& words)
{
    return mapped(words, [](const PlacedWord& placed) { return placed.word; });
}

Words vote(const std::vector<Words>& readings, float slack)
{
    return pieceByPiece(readings, slack, bestOf);
}

Words betterOf(const Words& tesseract, const Words& network, float slack)
{
    // Where the two differ, the network is as often right as Tesseract if it has SHARE of Tesseract's confidence. From
    // Tesseract's confidence TOP on, it needs AGAINST_TOP. A word that only Tesseract sees needs ALONE.
    constexpr float SHARE = 0.45F, TOP = 96.5F, AGAINST_TOP = 90, ALONE = 60;
    return pieceByPiece({tesseract, network}, slack, [](const std::vector<Words>& pieces) {
        const float first = meanConfidence(boxesOf(pieces[0])), second = meanConfidence(boxesOf(pieces[1]));
        if (joinWords(boxesOf(pieces[0])) == joinWords(boxesOf(pieces[1])))
            return pieces[second > first ? 1 : 0];
        if (pieces[1].empty())
            return pieces[first < ALONE ? 1 : 0];
        return pieces[second > (first >= TOP ? AGAINST_TOP : SHARE * first) ? 1 : 0];
    });
}

Words withMarksOf(const Words& tesseract, Words words, const Network& network)
{
    const auto canWrite = [&](char32_t point) { return network.canWrite(point); };
    constexpr size_t LONGEST_LOOK_ALIKE = 2; // two commas, for a low double quotation mark
    for (const PlacedWord& sure : tesseract)
    {
        const std::u32string read = decodeUtf8(sure.word.text);
        const size_t marks = std::find_if(read.begin(), read.end(), canWrite) - read.begin();
        const auto word = std::find_if(words.begin(), words.end(), [&](const PlacedWord& one) {
            return std::min(one.right, sure.right) - std::max(one.left, sure.left) > (sure.right - sure.left) / 2;
        });
        if (marks == 0 || marks == read.size() || isLetter(read.front()) || word == words.end())
            continue;
        const std::u32string own = decodeUtf8(word->word.text);
        size_t start = own.find(read[marks]);
        if (start > LONGEST_LOOK_ALIKE)
            start = std::min(own.find_first_not_of(U",.\"'!"), own.size());
        word->word.text = encodeUtf8(read.substr(0, marks) + own.substr(start));
        word->word.box |= sure.word.box;
        word->left = std::min(word->left, sure.left);
    }
    return words;
}

} // namespace cv::nick
