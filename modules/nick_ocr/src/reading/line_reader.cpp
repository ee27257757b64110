// SPDX-License-Identifier: Apache-2.0
#include "reading/line_reader.hpp"

#include "engines/neural/alphabet.hpp"
#include "engines/words.hpp"
#include "layout/shifts.hpp"
#include "reading/choice.hpp"
#include "reading/numbers.hpp"
#include "reading/placing.hpp"
#include "reading/shifted.hpp"
#include "reading/strip_styles.hpp"
#include "reading/vote.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

// Words below these confidences are read again. Higher ones would correct a few more, and take longer.
constexpr float DOUBTFUL = 85, DOUBTFUL_WITH_NETWORK = 60;

/// Replaces each run of the words that `isChosen` by its index with what `revised` makes of it.
template <class Test, class Revise>
void revise(Reading& reading, const Test& isChosen, const Revise& revised)
{
    const Words words = reading.words;
    Words all;
    for (size_t first = 0, end = 0; first < words.size(); first = end)
    {
        while (end < words.size() && isChosen(end) == isChosen(first))
            end++;
        const Words span(&words[first], words.data() + end);
        const Words best = isChosen(first) ? revised(span) : span;
        all.insert(all.end(), best.begin(), best.end());
    }
    reading.words = all;
}

} // namespace

layout::Phrase phraseOf(const layout::Line& line, const PlacedWord& placed)
{
    const float first = line.baseline.at(placed.left), last = line.baseline.at(placed.right);
    layout::Phrase phrase;
    phrase.height = std::max(line.ascent, line.height);
    phrase.box = {placed.left, std::min(first, last) - phrase.height, std::max(placed.right - placed.left, 1.F),
                  phrase.height + std::abs(last - first) + line.descent};
    phrase.left = first - phrase.height / 2;
    phrase.right = last - phrase.height / 2;
    phrase.slope = line.trend;
    phrase.text = placed.word.text;
    return phrase;
}

LineReader::LineReader(const layout::Page& page, const Engines& engines, int steps, ProgressMonitor& monitor)
    : page_(page), engines_(engines), steps_(steps), monitor_(monitor),
      isLatin_(countIf(splitLanguages(engines.languages), std::not_fn(isLatinLanguage)) == 0)
{}

layout::StripStyle LineReader::styleFor(const Engine& engine, const layout::Line& line) const
{
    const int rows = engine.requirements().lineRows;
    // The neural engine copes with wear by itself. Without mending, it does not share the mending's mistakes.
    if (&engine == engines_.network.get())
        return networkStyle(line, page_, rows);
    // The share of the picture that is mended. The rest keeps what the mending would wrongly take away.
    constexpr float MENDING = 0.5F;
    layout::StripStyle style = tesseractStyle(line, page_, does(PREPARE_SCALE) ? rows : 0);
    // Clean print gains nothing by it. A page is clean while at most one word in so many is doubtful, and it starts
    // with one against it.
    constexpr int CLEAN = 10;
    style.mending = isLatin_ && does(PREPARE_SCALE) && words_ < CLEAN * (doubtfulWords_ + 1) ? MENDING : 0;
    return style;
}

std::vector<layout::StripStyle> LineReader::otherStyles(const layout::Line& line) const
{
    const layout::StripStyle usual = styleFor(engines_.last(), line);
    return engines_.network ? std::vector{otherNetworkStyle(usual)} : otherTesseractStyles(usual, line, page_);
}

Reading LineReader::read(Engine& engine, const layout::Line& line, const layout::StripStyle& style)
{
    monitor_.check();
    const layout::Strip strip(page_, line, style);
    effort_ += strip.grey.cols;

    const ReadLine read = engine.readLine(strip.grey);
    return {line, withShifts(withNumbersParted(placeWords(read.words, strip, isLatin_), line, page_), line, page_),
            read.vertical, true, &engine == engines_.network.get()};
}

layout::Line LineReader::withCapitalTried(layout::Line line)
{
    constexpr float LEGIBLE = 60;
    Engine& engine = engines_.first();
    const Words words = read(engine, line, styleFor(engine, line)).words;
    const std::u32string word = words.empty() ? U"" : decodeUtf8(words[0].word.text);
    const bool isFigure = !word.empty() && isWithin(word[0], '1', '9');
    if (word.empty() || words[0].word.confidence < LEGIBLE || (!isLetter(word[0]) && !isFigure))
    {
        line.dropCap = -1;
        return line;
    }
    // The gap after it says little. It stands alone before a new word, and a vowel does where the dictionary says so.
    const bool isVowel = std::u32string(U"AEIOUY\u00c0\u00c8\u00c9").find(word[0]) != std::u32string::npos,
               precedesWord = word.size() > 2 && isLetter(word[1]) && !isLowerCase(word[1]) && isLowerCase(word[2]);
    line.isCapApart = isFigure || precedesWord ||
                      (isVowel && !engine.knows(encodeUtf8(word)) && engine.knows(encodeUtf8(word.substr(1))));
    return line;
}

Reading LineReader::read(layout::Line line)
{
    const bool hasShifts = isLatin_ && !engines_.first().requirements().limitsAlphabet;
    const auto readWith = [&](const std::vector<layout::Shift>& shifts) {
        line.shifts = shifts;
        return read(engines_.first(), line.dropCap < 0 ? line : withCapitalTried(line),
                    styleFor(engines_.first(), line));
    };
    const layout::StripStyle style = tesseractStyle(line, page_, 0);
    Reading reading = readWith(hasShifts ? findShifts(page_, line, style) : std::vector<layout::Shift>());
    if (const std::vector<layout::Box> hints = percentSignsOf(reading.words); hasShifts && !hints.empty())
    {
        if (const std::vector<layout::Shift> more = findShifts(page_, line, style, hints);
            more.size() > line.shifts.size())
            reading = readWith(more);
    }
    words_ += static_cast<int>(reading.words.size());
    doubtfulWords_ +=
        countIf(reading.words, [](const PlacedWord& placed) { return placed.word.confidence < DOUBTFUL; });
    if (engines_.tesseract && engines_.network)
        askNetwork(reading);
    return reading;
}

void LineReader::askNetwork(Reading& reading)
{
    // Above this confidence, the network corrects fewer than one word in thirty.
    constexpr float SURE = 92;
    const Words& words = reading.words;
    if (!words.empty() && countIf(words, [](const PlacedWord& placed) { return placed.word.confidence < SURE; }) == 0)
        return;
    Reading other = readWithNetwork(reading.line);
    if (!words.empty() && Characters(reading.read().text).cjkLetters == 0)
    {
        const Words marked = withMarksOf(words, other.words, *engines_.network);
        reading.words = betterOf(piecesOf({words, marked}, SLACK * reading.line.height), reading.line.height);
        reading.byNetwork = true;
    }
    else if (words.empty() || other.confidence() > reading.confidence())
        reading = std::move(other);
}

Reading LineReader::readWithNetwork(const layout::Line& line)
{
    return read(*engines_.network, line, styleFor(*engines_.network, line));
}

Words LineReader::reread(const layout::Line& line, const Words& words)
{
    const layout::Line part = partOf(line, words.front().left, words.back().right);
    std::vector<Words> readings{words};
    const auto textOf = [](const Words& some) {
        return mapped(some, [](const PlacedWord& word) { return word.word.text; });
    };
    for (const layout::StripStyle& style : otherStyles(line))
    {
        const Words other = read(engines_.last(), part, style).words;
        readings.push_back(engines_.network ? withMarksOf(words, other, *engines_.network) : other);
        if (textOf(readings.back()) == textOf(words))
            break;
    }
    return vote(readings, SLACK * line.height);
}

void LineReader::reread(Reading& reading)
{
    const float doubtful = engines_.network ? DOUBTFUL_WITH_NETWORK : DOUBTFUL;
    const Words words = reading.words;
    // Where no spaces part the words, or their order is not that of their places, the line is not cut.
    if (const Characters characters(reading.read().text); characters.cjkLetters + characters.rightToLeft > 0)
    {
        for (const layout::StripStyle& style :
             reading.confidence() < doubtful + 5 ? otherStyles(reading.line) : std::vector<layout::StripStyle>())
        {
            if (Reading other = read(engines_.last(), reading.line, style); other.confidence() > reading.confidence())
                reading = std::move(other);
        }
        return;
    }
    const auto isNearDoubt = [&](size_t i) {
        const auto isDoubtful = [&](size_t k) { return k < words.size() && words[k].word.confidence < doubtful; };
        return isDoubtful(i - 1) || isDoubtful(i) || isDoubtful(i + 1);
    };
    revise(reading, isNearDoubt, [&](const Words& span) { return reread(reading.line, span); });
}

float LineReader::probe(layout::Line line, std::optional<int> flipCode)
{
    constexpr float LONGEST = 20; // letter heights: enough to tell words from their mirror image
    monitor_.check();
    line.shifts.clear();
    line.box.width = std::min(line.box.width, LONGEST * line.height);
    layout::StripStyle style = styleFor(engines_.first(), line);
    style.mending = 0; // it expects upright letters, and would favour them
    layout::Strip strip(page_, line, style);
    effort_ += strip.grey.cols;
    if (flipCode)
        flip(strip.grey, strip.grey, *flipCode);
    return legibilityOf(engines_.first().readLine(strip.grey));
}

} // namespace cv::nick
