// SPDX-License-Identifier: Apache-2.0
#include "reading/spacing.hpp"

#include <complex>

#include "engines/words.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

/// A word's ink is centred in the cells of its characters.
struct TypedWord
{
    TypedWord(const TextBox& word, const layout::Mapping& plane)
        : middle(plane.fromSource(layout::middleOf(word.box)).x), count(static_cast<float>(Characters(word.text).all))
    {}

    float leftAt(float pitch) const { return middle - count * pitch / 2; }

    float middle, count;
};

} // namespace

float pitchOf(const Passage& passage)
{
    // The paper on both sides of a glyph, in pitches.
    constexpr float BEARINGS = 0.2F;
    std::vector<TypedWord> words;
    std::vector<std::pair<float, float>> pitches;
    for (const Reading& reading : passage.readings)
    {
        for (const TextBox& word : boxesOf(reading.words))
        {
            words.emplace_back(word, *passage.plane);
            pitches.emplace_back(passage.plane->boxFromSource(word.box).width / (words.back().count - BEARINGS),
                                 words.back().count);
        }
    }
    // Over a wide gap, an error of a few percent is a space. At the true pitch, all words begin in step.
    const float rough = weightedMedian(pitches);
    float best = rough, bestAgreement = 0;
    for (int step = -60; step <= 60 && rough > 0; step++)
    {
        const float pitch = rough * (1 + static_cast<float>(step) / 1000);
        std::complex<float> sum;
        for (const TypedWord& word : words)
            sum += std::polar(1.F, static_cast<float>(CV_2PI) * word.leftAt(pitch) / pitch);
        if (const float agreement = std::abs(sum) * (1 - static_cast<float>(std::abs(step)) / 500);
            agreement > bestAgreement)
        {
            bestAgreement = agreement;
            best = pitch;
        }
    }
    return best;
}

std::string spacedOut(const std::vector<TextBox>& words, const layout::Mapping& plane, float pitch)
{
    std::string text = words[0].text;
    for (size_t i = 1; i < words.size(); i++)
    {
        const TypedWord before(words[i - 1], plane), word(words[i], plane);
        const int spaces = cvRound(std::abs(word.middle - before.middle) / pitch - (before.count + word.count) / 2);
        const int least = areUnspaced(words[i - 1].text, words[i].text) ? 0 : 1;
        text += std::string(std::max(spaces, least), ' ') + words[i].text;
    }
    return text;
}

} // namespace cv::nick
