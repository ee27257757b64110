// SPDX-License-Identifier: Apache-2.0
#include "reading/line_reader.hpp"

#include "engines/neural/alphabet.hpp"
#include "engines/words.hpp"
#include "reading/choice.hpp"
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

/// The column between two words: the middle of the widest blank near the place where the engine has parted them. The
/// box of a short word reaches into the blank on its other side, so that one is ruled out. The left word starts at
/// `start`.
int borderBetween(const Rect& left, const Rect& right, const Mat1b& inked, int start, int reach)
{
    const auto inkIn = [&](int from, int to) {
        const Rect box = Rect(from, 0, to - from, 1) & Rect(start, 0, inked.cols - start, 1);
        return box.empty() ? box : boundingRect(inked(box)) + box.tl();
    };
    const Rect ofLeft = inkIn(left.x, left.br().x), ofRight = inkIn(right.x, right.br().x);
    const int guess = (left.br().x + right.x) / 2;
    const int first =
        std::max({std::min(left.br().x, guess - reach), left.x + left.width / 2, ofLeft.empty() ? 0 : ofLeft.x, 0});
    const int end = std::min({std::max(right.x, guess + reach), right.x + right.width / 2 + 1,
                              ofRight.empty() ? inked.cols : ofRight.br().x});
    int border = guess, widest = 0;
    for (int x = first; x < end; x++)
    {
        if (inked(x) != 0)
            continue;
        int from = x;
        while (from > 0 && inked(from - 1) == 0)
            from--;
        while (x < inked.cols && inked(x) == 0)
            x++;
        if (x - from > widest)
        {
            widest = x - from;
            border = (from + x) / 2;
        }
    }
    return std::clamp(border, 0, inked.cols);
}

/// Tesseract takes an I without serifs for a vertical bar, but a bar reaches below the baseline.
bool isCapitalI(const std::string& text, const Rect& ink, Range capitals)
{
    constexpr double SLACK = 0.08, SHORTEST = 0.75; // of a capital
    return text == "|" && std::abs(ink.br().y - capitals.end) <= SLACK * capitals.size() &&
           ink.height > SHORTEST * capitals.size();
}

/// Gives each word the box, in the source, of the ink between it and its neighbours.
Words placeWords(std::vector<TextBox> words, const layout::Strip& strip, bool isLatin)
{
    Mat1b inked;
    reduce(strip.ink, inked, 0, REDUCE_MAX);
    std::vector<int> order = indices(words.size());
    sortBy(order, [&](int i) { return words[i].box.x + words[i].box.br().x; });
    Words placed(words.size());
    for (int i = 0, from = 0; i < static_cast<int>(order.size()); i++)
    {
        TextBox& word = words[order[i]];
        const bool isLast = order[i] == order.back();
        const int to =
            isLast ? inked.cols
                   : std::max(borderBetween(word.box, words[order[i + 1]].box, inked, from, strip.ink.rows / 2), from);
        Rect box = to > from ? boundingRect(strip.ink.colRange(from, to)) + Point(from, 0) : Rect();
        if (isLatin && words.size() > 1 && isCapitalI(word.text, box, strip.capitals))
            word.text = "I";
        // A faded word may be in the grey alone.
        if (box.empty())
            box = Rect(std::clamp(word.box.x, 0, inked.cols - 1), strip.ink.rows / 5, std::max(word.box.width, 1),
                       strip.ink.rows * 3 / 5);
        word.box = strip.boxInSource(box);
        placed[order[i]] = {word, strip.xInPlane(box.x), strip.xInPlane(box.br().x)};
        from = to;
    }
    return placed;
}

/// The stretch of the line that holds these words.
layout::Line partOf(const layout::Line& line, const Words& words)
{
    layout::Line part = line;
    const bool isFirst = words.front().left <= line.box.x + line.height / 2;
    part.dropCap = isFirst ? line.dropCap : -1;
    part.box.x = std::max(words.front().left, line.box.x);
    part.box.width = std::max(std::min(words.back().right, layout::rightOf(line.box)) - part.box.x, 1.F);
    return part;
}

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
    return {line, placeWords(read.words, strip, isLatin_), read.vertical, true, &engine == engines_.network.get()};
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

Reading LineReader::read(const layout::Line& line)
{
    Reading reading =
        read(engines_.first(), line.dropCap < 0 ? line : withCapitalTried(line), styleFor(engines_.first(), line));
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
    const layout::Line part = partOf(line, words);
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
