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
Words bestOf(Piece pieces)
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

std::vector<TextBox> boxesOf(const Words& words)
{
    return mapped(words, [](const PlacedWord& placed) { return placed.word; });
}

std::vector<Piece> piecesOf(const std::vector<Words>& readings, float slack)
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

    std::vector<Piece> pieces;
    float from = -HUGE_VALF;
    for (const float to : cuts)
    {
        const auto isInside = [=](const PlacedWord& word) {
            return word.left + word.right > 2 * from && word.left + word.right <= 2 * to;
        };
        pieces.push_back(mapped(readings, [&](const Words& words) { return filtered(words, isInside); }));
        from = std::max(from, to);
    }
    return pieces;
}

Words vote(const std::vector<Words>& readings, float slack)
{
    return joined(mapped(piecesOf(readings, slack), bestOf));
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
