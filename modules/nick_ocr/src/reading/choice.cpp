// SPDX-License-Identifier: Apache-2.0
#include "reading/choice.hpp"

#include "engines/words.hpp"
#include "learned/model.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

std::string textOf(const Words& words)
{
    return joinWords(boxesOf(words));
}

bool isAgreed(const Piece& piece)
{
    return textOf(piece[0]) == textOf(piece[1]);
}

/// Both ends of the range matter, since an engine that is right is mostly very sure.
void addConfidence(learned::Features& features, float confidence)
{
    features.add(confidence / 50 - 1, std::log(std::max(101 - confidence, 1.F)) / 2 - 1,
                 std::log1p(confidence) / 2 - 1);
}

void describeWords(learned::Features& features, const Words& words, float height)
{
    float least = words.empty() ? 0 : 100;
    for (const PlacedWord& placed : words)
        least = std::min(least, placed.word.confidence);
    addConfidence(features, meanConfidence(boxesOf(words)));
    addConfidence(features, least);
    const Characters characters(textOf(words));
    const auto all = static_cast<float>(std::max(characters.all, 1));
    features.add(words.empty(), static_cast<float>(characters.letters) / all,
                 static_cast<float>(characters.digits) / all);
    features.addWide(characters.all / 5.0, words.size(), characters.all - characters.letters - characters.digits,
                     words.empty() ? 0 : (words.back().right - words.front().left) / height / all);
}

/// What each text has where they differ: all that lies between their common start and their common end.
void describeDifference(learned::Features& features, const Piece& piece)
{
    std::u32string first = decodeUtf8(textOf(piece[0])), second = decodeUtf8(textOf(piece[1]));
    const auto start = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
    features.add(start.first == first.begin());
    first.erase(first.begin(), start.first);
    second.erase(second.begin(), start.second);
    const auto end = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend());
    features.add(end.first == first.rbegin());
    for (const std::u32string& own :
         {std::u32string(first.begin(), end.first.base()), std::u32string(second.begin(), end.second.base())})
    {
        const Characters characters(encodeUtf8(own));
        const auto among = [&](const std::u32string& some) {
            return countIf(own, [&](char32_t point) { return some.find(point) != std::u32string::npos; });
        };
        features.addWide(characters.letters, characters.digits, among(U" "), among(U".,:;"), among(U"-+\u2013\u2014"),
                         characters.all - characters.letters - characters.digits);
    }
}

} // namespace

Mat1f describeChoices(const std::vector<Piece>& pieces, float height)
{
    const auto inLine = [&](int engine) {
        return meanConfidence(boxesOf(joined(mapped(pieces, [=](const Piece& piece) { return piece[engine]; }))));
    };
    const float ofTesseract = inLine(0), ofNetwork = inLine(1);
    const int agreed = countIf(pieces, isAgreed);
    learned::Features features;
    for (const Piece& piece : pieces)
    {
        describeWords(features, piece[0], height);
        describeWords(features, piece[1], height);
        describeDifference(features, piece);
        addConfidence(features, ofTesseract);
        addConfidence(features, ofNetwork);
        features.add(&piece == &pieces.front(), &piece == &pieces.back(),
                     1.0 * agreed / static_cast<double>(pieces.size()));
        features.addWide(agreed / 3.0);
    }
    return features.table(pieces.size());
}

Words betterOf(const std::vector<Piece>& pieces, float height)
{
    // In log-odds. Tesseract was trained on fonts like those of the drawn pages, and does less well on real print.
    constexpr float HANDICAP = 1;
    const Mat1f odds = learned::choiceModel().run(describeChoices(pieces, height));
    return joined(mapped(indices(pieces.size()), [&](int i) {
        const Piece& piece = pieces[i];
        const bool isSurer = meanConfidence(boxesOf(piece[1])) > meanConfidence(boxesOf(piece[0]));
        return piece[(isAgreed(piece) ? isSurer : odds(i) > -HANDICAP) ? 1 : 0];
    }));
}

} // namespace cv::nick
