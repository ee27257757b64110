// SPDX-License-Identifier: Apache-2.0
#include "engines/words.hpp"

#include "support/text/scripts.hpp"

namespace cv::nick {

Characters::Characters(const std::string& text)
{
    for (const char32_t point : decodeUtf8(text))
    {
        startsLowerCase = all == 0 ? isLowerCase(point) : startsLowerCase;
        all += point == ' ' ? 0 : 1;
        letters += isLetter(point) ? 1 : 0;
        digits += isWithin(point, '0', '9') ? 1 : 0;
        rightToLeft += isRightToLeft(point) ? 1 : 0;
        cjkLetters += point >= 0x3040 && isLetter(point) ? 1 : 0;
    }
}

float legibilityOf(const ReadLine& line)
{
    constexpr float WHOLE_WORD = 4; // letters
    float longest = 0;
    for (const TextBox& word : line.words)
    {
        const Characters characters(word.text);
        longest = std::max(longest, static_cast<float>(characters.content() + 2 * characters.cjkLetters));
    }
    return meanConfidence(line.words) * std::min(longest / WHOLE_WORD, 1.F);
}

int sureContentOf(const ReadLine& line)
{
    constexpr float SURE = 80;
    int content = 0;
    for (const TextBox& word : line.words)
    {
        const Characters characters(word.text);
        if (word.confidence >= SURE && (characters.content() >= 3 || characters.cjkLetters > 0))
            content += characters.content();
    }
    return content;
}

} // namespace cv::nick
