// SPDX-License-Identifier: Apache-2.0
#include "support/text/text_boxes.hpp"

#include "support/text/scripts.hpp"

namespace cv::nick {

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

std::string joinWords(const std::vector<TextBox>& words)
{
    std::string text;
    for (size_t i = 0; i < words.size(); i++)
        text += (i == 0 || areUnspaced(words[i - 1].text, words[i].text) ? "" : " ") + words[i].text;
    return text;
}

} // namespace cv::nick
