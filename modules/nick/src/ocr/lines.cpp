// SPDX-License-Identifier: Apache-2.0
#include "ocr/lines.hpp"

#include <algorithm>

namespace cv::nick {
namespace {

/// ASCII letters and digits, and every character beyond ASCII.
int countLetters(const std::string& text)
{
    return static_cast<int>(std::count_if(text.begin(), text.end(), [](uchar c) {
        return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c >= 0xc0;
    }));
}

bool hasSureWord(const ReadLine& line)
{
    return std::any_of(line.words.begin(), line.words.end(),
                       [](const TextBox& word) { return word.confidence > 70 && countLetters(word.text) >= 3; });
}

bool isJunk(const ReadLine& line)
{
    const int letters = countLetters(line.text);
    return letters == 0 || (!hasSureWord(line) && meanConfidence(line.words) < (letters > 2 ? 35.F : 70.F));
}

} // namespace

float meanConfidence(const std::vector<TextBox>& words)
{
    double sum = 0, length = 0;
    for (const TextBox& word : words)
    {
        sum += word.confidence * static_cast<double>(word.text.size());
        length += static_cast<double>(word.text.size());
    }
    return length == 0 ? 0 : static_cast<float>(sum / length);
}

double legibilityOf(const ReadLine& line)
{
    constexpr double WHOLE_WORD = 4; // letters
    int longest = 0;
    for (const TextBox& word : line.words)
        longest = std::max(longest, countLetters(word.text));
    return meanConfidence(line.words) * std::min(longest / WHOLE_WORD, 1.0);
}

void dropJunkLines(std::vector<ReadLine>& lines)
{
    // Dropping most of a page would hide that it could not be read.
    int sureLead = 0;
    for (const ReadLine& line : lines)
        sureLead += hasSureWord(line) ? countLetters(line.text) : -countLetters(line.text);
    if (sureLead <= 0)
        return;
    for (size_t i = 1; i < lines.size(); i++)
        lines[i].startsParagraph = lines[i].startsParagraph || (lines[i - 1].startsParagraph && isJunk(lines[i - 1]));
    lines.erase(std::remove_if(lines.begin(), lines.end(), isJunk), lines.end());
}

OCRResult assemble(const std::vector<ReadLine>& lines, const Page& page, Size source)
{
    OCRResult result;
    result.imageSize = source;
    int paragraph = 0;
    for (const ReadLine& line : lines)
    {
        if (line.startsParagraph && !result.lines.empty())
        {
            paragraph++;
            result.text += '\n';
        }
        TextBox whole{line.text, {}, meanConfidence(line.words), static_cast<int>(result.lines.size()), paragraph};
        for (const TextBox& word : line.words)
        {
            result.words.push_back(
                {word.text, page.boxInSource(word.box, source), word.confidence, whole.line, paragraph});
            whole.box |= result.words.back().box;
        }
        result.lines.push_back(whole);
        result.text += line.text + '\n';
    }
    result.confidence = meanConfidence(result.words);
    result.angle = lines.empty() ? 0 : page.angleInSource();
    return result;
}

} // namespace cv::nick
