// SPDX-License-Identifier: Apache-2.0
#include "reading/shifted.hpp"

#include <map>

#include "support/lists.hpp"
#include "support/text/scripts.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using namespace layout;

bool isDigit(char32_t point)
{
    return isWithin(point, '0', '9');
}

/// Whether plain digits between these would say something else, as they do beside a number or after a symbol like cm.
bool takesExponent(std::u32string_view before, std::u32string_view after)
{
    constexpr int LONGEST_SYMBOL = 2;
    const size_t last = before.find_last_not_of(U".,");
    const auto letters = std::find_if_not(before.rbegin(), before.rend(), isLetter) - before.rbegin();
    return (last != std::u32string::npos && isDigit(before[last])) || (!after.empty() && isDigit(after[0])) ||
           (letters > 0 && letters <= LONGEST_SYMBOL);
}

/// In raised characters, if there are such for all of it.
std::u32string raised(std::u32string text)
{
    constexpr std::u32string_view PLAIN = U"0123456789+-,",
                                  RAISED = U"\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079\u207a\u207b,";
    if (text.find_first_not_of(PLAIN) == std::u32string::npos)
        std::transform(text.begin(), text.end(), text.begin(), [&](char32_t one) { return RAISED[PLAIN.find(one)]; });
    return text;
}

/// As it is written between these two parts of a word.
std::u32string written(const Shift& shift, const std::u32string& before, const std::u32string& after)
{
    static const std::map<std::string, char32_t> FRACTIONS{{"1/2", 0xbd},   {"1/4", 0xbc},   {"3/4", 0xbe},
                                                           {"1/3", 0x2153}, {"2/3", 0x2154}, {"1/8", 0x215b},
                                                           {"3/8", 0x215c}, {"5/8", 0x215d}, {"7/8", 0x215e}};
    if (const auto fraction = FRACTIONS.find(shift.text); fraction != FRACTIONS.end())
        return {fraction->second};
    const std::u32string text = decodeUtf8(shift.text);
    if (text.find('/') != std::u32string::npos)
        return !before.empty() && isDigit(before.back()) ? U'-' + text : text;
    return shift.isRaised && takesExponent(before, after) ? raised(text) : text;
}

/// About how many characters of the line stand between these columns, apart from its shifts.
size_t charactersBetween(float left, float right, const Line& line, const Page& page)
{
    std::vector<Box> boxes = mapped(line.shapes(), [&](int i) { return boxOf(page.shapes[i], *line.mapping); });
    sortBy(boxes, [](const Box& box) { return box.x; });
    size_t count = 0;
    for (const Box& box : boxes)
    {
        const Point2f middle = middleOf(box);
        if (middle.x > left && middle.x < right &&
            countIf(line.shifts, [&](const Shift& shift) { return shift.box.contains(middle); }) == 0)
        {
            count++;
            left = rightOf(box);
        }
    }
    return count;
}

} // namespace

std::vector<Box> percentSignsOf(const Words& words)
{
    return mapped(filtered(words, [](const PlacedWord& one) { return one.word.text.find('%') != std::string::npos; }),
                  [](const PlacedWord& one) { return Box(one.left, 0, one.right - one.left, 1); });
}

Words withShifts(Words words, const Line& line, const Page& page)
{
    // In ascents: the widest gaps to the word that a shift belongs to. A typewriter's stop has much room after it.
    constexpr float AFTER_LETTER = 0.3F, AFTER_STOP = 0.6F, BEFORE = 0.25F;
    for (const Shift& shift : line.shifts)
    {
        const float left = shift.box.x, right = rightOf(shift.box), middle = (left + right) / 2;
        auto host = std::find_if(words.begin(), words.end(), [&](const PlacedWord& one) { return one.right > middle; });
        const float before = host == words.begin() ? HUGE_VALF : left - host[-1].right,
                    after = host == words.end() ? HUGE_VALF : host->left - right;
        const bool isInside = host != words.end() && host->left < middle;
        const bool followsStop =
            host != words.begin() && std::ispunct(static_cast<uchar>(host[-1].word.text.back())) != 0;
        if (!isInside && before < std::min(after, (followsStop ? AFTER_STOP : AFTER_LETTER) * line.ascent))
            --host;
        else if (after > BEFORE * line.ascent)
            host = words.insert(host, {TextBox("", Rect(), 100), left, right});
        std::u32string text = decodeUtf8(host->word.text);
        const size_t later = host->left > middle ? text.size() : charactersBetween(middle, host->right, line, page);
        const size_t place = text.size() - std::min(later, text.size() - (isInside && !text.empty() ? 1 : 0));
        text.insert(place, written(shift, text.substr(0, place), text.substr(place)));
        host->word.text = encodeUtf8(text);
        host->word.box |= line.mapping->boxInSource(shift.box);
        host->word.confidence = std::min(host->word.confidence, 100 * shift.probability);
        host->left = std::min(host->left, left);
        host->right = std::max(host->right, right);
    }
    return words;
}

} // namespace cv::nick
