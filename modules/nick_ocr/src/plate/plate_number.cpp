// SPDX-License-Identifier: Apache-2.0
#include "plate/plate_number.hpp"

#include <array>
#include <set>

#include "engines/words.hpp"
#include "reading/text_area.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {

namespace {

/// Whether its letters and digits alternate as in one of the widespread schemes.
bool hasUsualPattern(const std::string& text)
{
    static const std::set<std::string> usual{"AAA999",  "999AAA",  "AAA9999", "9999AAA",  "9AAA999",
                                             "AAA9A99", "AA999AA", "AA99AAA", "AA9999AA", "AA99999",
                                             "AA9999",  "A999AA",  "A999AAA"};
    std::string pattern;
    for (const char32_t point : decodeUtf8(text))
        pattern += isLetter(point) ? "A" : isWithin(point, '0', '9') ? "9" : "";
    return usual.count(pattern) > 0;
}

} // namespace

std::string plateAlphabet()
{
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz-.:/@*()\xc2\xb7"; // ends in a middle dot
}

Words groupsOf(const Words& words, const std::string& whitelist)
{
    Words groups;
    for (const PlacedWord& placed : words)
    {
        std::string text;
        for (const char one : placed.word.text)
        {
            if (!whitelist.empty() || isWithin(one, 'A', 'Z') || isWithin(one, '0', '9'))
                text += one;
            else if (isWithin(one, 'a', 'z'))
                text += static_cast<char>(one - 'a' + 'A');
        }
        if (!text.empty())
            groups.emplace_back(placed).word.text = text;
    }
    return groups;
}

float plateLikeness(const Words& words)
{
    // By the number of letters and digits. Most plates have six or seven.
    constexpr std::array BY_LENGTH{0.F, 0.01F, 0.03F, 0.08F, 0.2F, 0.55F, 1.F, 1.F, 0.7F, 0.4F, 0.25F};
    // Signs are words and telephone numbers are digits, but so are a few plates.
    constexpr float ONLY_LETTERS = 0.2F, ONLY_DIGITS = 0.4F, HAS_WORD = 0.6F, EACH_LOWER_CASE = 0.6F, EACH_MARK = 0.5F;
    constexpr int SHORTEST_WORD = 4;
    const std::string text = lineOf(words).text;
    const Characters characters(text);
    const size_t length = characters.letters + characters.digits;
    float likeness = length < BY_LENGTH.size() ? BY_LENGTH[length] : 0;
    likeness *= characters.digits == 0 ? ONLY_LETTERS : characters.letters == 0 ? ONLY_DIGITS : 1;
    // This settles O against 0 where the readings differ, and is too little to overrule them where they agree.
    constexpr float OTHER_PATTERN = 0.7F;
    likeness *= hasUsualPattern(text) ? 1 : OTHER_PATTERN;
    int run = 0;
    for (const char32_t point : decodeUtf8(text))
    {
        run = isLetter(point) ? run + 1 : 0;
        likeness *= run == SHORTEST_WORD && characters.digits > 0 ? HAS_WORD : 1;
        likeness *= isWithin(point, 'a', 'z')                      ? EACH_LOWER_CASE
                    : point == '/' || point == '@' || point == '(' ? EACH_MARK
                                                                   : 1;
    }
    return likeness;
}

} // namespace cv::nick
