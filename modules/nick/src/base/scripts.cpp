// SPDX-License-Identifier: Apache-2.0
#include "base/scripts.hpp"

#include <algorithm>

namespace cv::nick {
namespace {

bool isDigit(char32_t point)
{
    return isWithin(point, '0', '9') || isWithin(point, 0x660, 0x66c) || isWithin(point, 0x6f0, 0x6f9);
}

bool isLeftToRight(char32_t point)
{
    return isDigit(point) || (isLetter(point) && !isRightToLeft(point));
}

} // namespace

bool isLetter(char32_t point)
{
    return isWithin(point | 0x20, 'a', 'z') || isWithin(point, 0xc0, 0x1fff) || isWithin(point, 0x3040, 0xfdff) ||
           point > 0x1ffff;
}

bool isRightToLeft(char32_t point)
{
    return (isWithin(point, 0x590, 0x8ff) || isWithin(point, 0xfb1d, 0xfdff) || isWithin(point, 0xfe70, 0xfefc)) &&
           !isDigit(point);
}

bool readsFromRight(const std::string& text)
{
    int balance = 0;
    for (const char32_t point : decodeUtf8(text))
        balance += isRightToLeft(point) ? 1 : isLetter(point) && !isDigit(point) ? -1 : 0;
    return balance > 0;
}

bool isHanOrKana(char32_t point)
{
    return isWithin(point, 0x3000, 0x30ff) || isWithin(point, 0x3400, 0x9fff) || isWithin(point, 0xff00, 0xff9f);
}

bool areUnspaced(const std::string& first, const std::string& second)
{
    return isHanOrKana(decodeUtf8(first).back()) && isHanOrKana(decodeUtf8(second).front());
}

std::u32string inVisualOrder(std::u32string word)
{
    std::reverse(word.begin(), word.end());
    // A number or a Latin name keeps its order, with the punctuation inside it.
    for (auto start = word.begin(); (start = std::find_if(start, word.end(), isLeftToRight)) != word.end();)
    {
        const auto limit = std::make_reverse_iterator(std::find_if(start, word.end(), isRightToLeft));
        const auto end = std::find_if(limit, word.rend(), isLeftToRight).base();
        std::reverse(start, end);
        start = end;
    }
    return word;
}

} // namespace cv::nick
