// SPDX-License-Identifier: Apache-2.0
#include "results/typed_text.hpp"

#include <array>
#include <map>

#include <unicode/uchar.h>

#include "results/visibility.hpp"
#include "support/images/boxes.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

using layout::Box;

/// A font that does not say what its glyphs mean gives controls, private characters or the replacement character.
bool isMeaningless(char32_t point)
{
    constexpr char32_t REPLACEMENT = 0xfffd;
    return point == REPLACEMENT || (U_GET_GC_MASK(static_cast<UChar32>(point)) & (U_GC_CC_MASK | U_GC_CO_MASK)) != 0;
}

std::string spelt(const std::string& shown)
{
    constexpr char32_t FIRST_LIGATURE = 0xfb00, SOFT_HYPHEN = 0xad;
    static constexpr std::array LIGATURES{U"ff", U"fi", U"fl", U"ffi", U"ffl", U"st", U"st"};
    std::u32string letters;
    for (const char32_t point : decodeUtf8(shown))
    {
        if (isWithin(point, FIRST_LIGATURE, FIRST_LIGATURE + LIGATURES.size() - 1))
            letters += LIGATURES.at(point - FIRST_LIGATURE);
        else
            letters += point == SOFT_HYPHEN ? U'-' : point;
    }
    // Turning a word round is its own inverse.
    return encodeUtf8(std::any_of(letters.begin(), letters.end(), isRightToLeft) ? inVisualOrder(letters) : letters);
}

/// In letters.
struct Votes
{
    size_t typed = 0, agreeing = 0, contradicting = 0;

    /// OCR in the wrong language is sure of a word now and then, but not of many.
    bool areEnough() const
    {
        constexpr size_t FEW = 10;
        constexpr double SHARE = 0.4;
        const size_t sure = agreeing + contradicting;
        return sure >= FEW && static_cast<double>(sure) >= SHARE * static_cast<double>(typed);
    }
};

bool agree(const std::u32string& read, const std::u32string& typed)
{
    size_t pairs = 0;
    for (size_t i = 0; i + 1 < read.size(); i++)
        pairs += typed.find(read.substr(i, 2)) != std::u32string::npos ? 1 : 0;
    return 3 * pairs >= read.size() - 1;
}

/// What the words that OCR is sure of say about the typed ones in their place.
struct Ballot
{
    std::map<int, Votes> lines, blocks;
    Votes page;

    Ballot(const std::vector<TypedWord>& words, const OCRResult& read)
    {
        constexpr float SURE = 85;
        constexpr size_t SHORTEST = 3;
        const auto lettersOf = [](const std::string& text) { return decodeUtf8(toLowerCase(text)); };
        const auto count = [&](const TypedWord& word, size_t Votes::*kind, size_t letters) {
            for (Votes* votes : {&lines[word.line], &blocks[word.block], &page})
                votes->*kind += letters;
        };
        for (const TypedWord& word : words)
            count(word, &Votes::typed, lettersOf(word.text).size());
        const layout::BoxIndex index(mapped(words, [](const TypedWord& word) { return Box(word.box); }));
        for (const TextBox& word : read.words)
        {
            const std::vector<int> over =
                filtered(index.within(word.box), [&](int i) { return liesOn(words[i], word, read); });
            const std::u32string letters = lettersOf(word.text);
            if (over.empty() || word.confidence < SURE || letters.size() < SHORTEST)
                continue;
            std::string typed;
            for (const int i : over)
                typed += words[i].text;
            count(words[over.front()], agree(letters, lettersOf(typed)) ? &Votes::agreeing : &Votes::contradicting,
                  letters.size());
        }
    }
};

/// A font may also name the wrong letters. A line is judged by what OCR is sure of in it, in its block or on the page.
std::vector<TypedWord> withoutGarbledLines(const std::vector<TypedWord>& words, const OCRResult& read)
{
    const Ballot ballot(words, read);
    return filtered(words, [&](const TypedWord& word) {
        for (const Votes& votes : {ballot.lines.at(word.line), ballot.blocks.at(word.block), ballot.page})
        {
            if (votes.areEnough())
                return votes.contradicting <= 2 * votes.agreeing;
        }
        return true;
    });
}

/// A font may name one letter for a ligature. OCR then reads all the typed letters of the word, and more among them.
std::vector<TypedWord> withoutShortenedWords(const std::vector<TypedWord>& words, const OCRResult& read)
{
    constexpr float SURE = 80;
    constexpr size_t SHORTEST = 3;
    const auto lettersOf = [](const std::string& text) {
        std::u32string letters = decodeUtf8(text);
        letters.erase(std::remove_if(letters.begin(), letters.end(), std::not_fn(isLetter)), letters.end());
        return letters;
    };
    const layout::BoxIndex index(mapped(words, [](const TypedWord& word) { return Box(word.box); }));
    std::vector<bool> isShort(words.size());
    for (const TextBox& word : read.words)
    {
        std::vector<int> over = filtered(index.within(word.box), [&](int i) { return liesOn(words[i], word, read); });
        std::sort(over.begin(), over.end());
        std::u32string typed, extra;
        for (const int i : over)
            typed += lettersOf(words[i].text);
        size_t matched = 0;
        for (const char32_t letter : lettersOf(word.text))
            matched < typed.size() && typed[matched] == letter ? void(matched++) : extra.push_back(letter);
        // These are the letters that Latin fonts tie to a neighbour.
        const bool lacksTies = !extra.empty() && extra.find_first_not_of(U"fthil") == std::u32string::npos &&
                               extra.find_first_of(U"ft") != std::u32string::npos;
        for (const int i : over)
            isShort[i] =
                isShort[i] || (lacksTies && matched == typed.size() && matched >= SHORTEST && word.confidence >= SURE);
    }
    return mapped(filtered(indices(words.size()), [&](int i) { return !isShort[i]; }), [&](int i) { return words[i]; });
}

} // namespace

bool saysTheSame(const TypedWord& typed, const TextBox& word)
{
    return agree(decodeUtf8(toLowerCase(word.text)), decodeUtf8(toLowerCase(typed.text)));
}

bool liesOn(const TypedWord& typedWord, const TextBox& word, const OCRResult& read)
{
    const Rect2d& typed = typedWord.box;
    // Type that is so many times as high as a line is a watermark over it.
    constexpr double WATERMARK = 3.5;
    const bool hasLine = word.line >= 0 && static_cast<size_t>(word.line) < read.lines.size();
    const Rect line = hasLine ? read.lines[word.line].box : word.box;
    const Rect2d shared = typed & Rect2d(word.box);
    const bool runsAcross = line.width >= line.height;
    const double own = runsAcross ? word.box.height : word.box.width, its = runsAcross ? typed.height : typed.width;
    // The word is enough if it is no more than a row of dots or a dash.
    const bool isInside = shared.area() > 0.9 * word.box.area() &&
                          word.box.area() * WATERMARK * WATERMARK < typed.area() &&
                          word.text.find_first_not_of(".,-_") == std::string::npos &&
                          typedWord.text.find_first_of(".,-_") != std::string::npos;
    return isInside || (its <= WATERMARK * std::max<double>(std::min(line.width, line.height), own) &&
                        (runsAcross ? shared.height : shared.width) >= 0.4 * std::min(own, its));
}

std::vector<TypedWord> soundWords(std::vector<TypedWord> words, const Mat& type, const Mat& picture,
                                  const OCRResult& read)
{
    const Mat1b ink = greyPicture(type);
    const Rect2d frame(Point2d(), Size2d(picture.size()));
    words = filtered(words, [&](const TypedWord& word) {
        const std::u32string points = decodeUtf8(word.text);
        return std::none_of(points.begin(), points.end(), isMeaningless) && showsType(word.box & frame, ink, picture);
    });
    for (TypedWord& word : words)
        word.text = spelt(word.text);
    return withoutShortenedWords(withoutGarbledLines(words, read), read);
}

std::vector<TypedWord> relatedWords(std::vector<TypedWord> words, const OCRResult& read)
{
    // OCR in the wrong language is less sure than this on the whole, and then cannot judge.
    constexpr float CAN_JUDGE = 75;
    if (read.confidence < CAN_JUDGE)
        return words;
    for (TypedWord& word : words)
        word.text = spelt(word.text);
    const Ballot ballot(words, read);
    return filtered(words, [&](const TypedWord& word) {
        const Votes& line = ballot.lines.at(word.line);
        const Votes& votes = line.agreeing + line.contradicting > 0 ? line : ballot.page;
        return votes.contradicting <= 2 * votes.agreeing;
    });
}

void appendWords(std::vector<TypedWord>& words, const std::vector<TypedWord>& more)
{
    const int lines = words.empty() ? 0 : words.back().line + 1, blocks = words.empty() ? 0 : words.back().block + 1;
    for (TypedWord word : more)
    {
        word.line += lines;
        word.block += blocks;
        words.push_back(word);
    }
}

} // namespace cv::nick
