// SPDX-License-Identifier: Apache-2.0
#include "io/results/outline.hpp"

#include "base/checks.hpp"

namespace cv::nick {

void checkNumbers(const OCRResult& page)
{
    double sum = double{page.angle} + page.confidence;
    for (const std::vector<TextBox>* pieces : {&page.lines, &page.words})
    {
        for (const TextBox& piece : *pieces)
            sum += piece.confidence;
    }
    if (!std::isfinite(sum))
        rejectArgument("OCRResult", "its angle or a confidence", numberText(sum), "finite");
}

std::vector<Paragraph> outlineOf(const OCRResult& page)
{
    std::vector<std::vector<TextBox>> words(page.lines.size());
    for (const TextBox& word : page.words)
    {
        if (word.line < 0 || static_cast<size_t>(word.line) >= words.size())
            rejectArgument("OCRResult", "the line of the word '" + word.text + "'", std::to_string(word.line),
                           format("an index into its %zu lines", words.size()));
        words[word.line].push_back(word);
    }
    std::vector<Paragraph> paragraphs;
    for (size_t i = 0; i < page.lines.size(); i++)
    {
        if (words[i].empty())
            continue;
        if (paragraphs.empty() || page.lines[i].paragraph != paragraphs.back().lines.back().line.paragraph)
            paragraphs.emplace_back();
        paragraphs.back().box |= page.lines[i].box;
        paragraphs.back().lines.push_back({page.lines[i], words[i]});
    }
    return paragraphs;
}

} // namespace cv::nick
