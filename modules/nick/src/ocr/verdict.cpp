// SPDX-License-Identifier: Apache-2.0
#include "ocr/verdict.hpp"

#include "base/lists.hpp"
#include "ocr/words.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// The look and the reading make up for each other.
bool isTextByItself(const Candidate& candidate, float letterSize)
{
    const auto& [reading, look] = candidate;
    const int content = Characters(reading.read.text).content(), sure = sureContentOf(reading.read);
    const bool isStroke = reading.line.box.height > 2.5F * reading.line.box.width;
    if (content >= 1 && !isStroke && reading.confidence >= 85 && look.isClear() &&
        reading.line.ascent >= 0.8F * letterSize)
        return true;
    return (content >= 3 && reading.confidence + 60 * look.likeness >= 105) || (sure >= 4 && look.likeness >= 0.4F) ||
           (sure >= 7 && reading.confidence >= 70) ||
           (content >= 8 && reading.line.letters.size() >= 6 && look.likeness >= 0.65F && reading.confidence >= 15);
}

/// Beside text of its size, less is enough.
bool isTextBeside(const Candidate& candidate, const Line& text)
{
    const auto& [reading, look] = candidate;
    const Line& line = reading.line;
    const int content = Characters(reading.read.text).content();
    const bool isInRow = overlapDown(line.box, text.box) > 0.5F * line.box.height;
    const bool isInColumn = overlapAcross(line.box, text.box) > 0 && overlapDown(line.box, text.box) > -4 * text.ascent;
    if (content == 0 || line.ascent > 1.7F * text.ascent || line.ascent < (content < 3 ? 0.85F : 0.7F) * text.height)
        return false;
    if (!isInRow && !isInColumn)
        return look.isClear() && reading.confidence >= 80;
    const float evidence = reading.confidence + 100 * look.likeness + (look.isClear() ? 25.F : 0);
    return evidence >= (isInRow ? 70.F : 90.F);
}

} // namespace

std::vector<bool> tellTextFromJunk(const std::vector<Candidate>& candidates, float letterSize)
{
    // What shows through from the other side is far paler than the text that reads well.
    constexpr float PALE = 0.5F, SURE_IF_PALE = 60;
    const float depth = weightedMedian(mapped(candidates, [](const Candidate& candidate) {
        return std::pair(candidate.look.depth, static_cast<float>(sureContentOf(candidate.reading.read)));
    }));
    const std::vector<bool> isPossible = mapped(candidates, [&](const Candidate& candidate) {
        return !candidate.reading.read.words.empty() &&
               (candidate.look.depth > PALE * depth || candidate.reading.confidence > SURE_IF_PALE);
    });
    std::vector<bool> isText = mapped(
        indices(candidates.size()), [&](int i) { return isPossible[i] && isTextByItself(candidates[i], letterSize); });
    std::vector<int> found = filtered(indices(candidates.size()), [&](int i) { return isText[i]; });
    const std::vector<Box> boxes =
        mapped(candidates, [](const Candidate& candidate) { return candidate.reading.line.box; });
    const BoxIndex doubtful(boxes,
                            filtered(indices(candidates.size()), [&](int i) { return !isText[i] && isPossible[i]; }));
    for (size_t next = 0; next < found.size(); next++)
    {
        const Line& text = candidates[found[next]].reading.line;
        for (const int i : text.letters.size() < 2
                               ? std::vector<int>()
                               : doubtful.within(grown(text.box, 80 * text.height, 25 * text.height)))
        {
            if (!isText[i] && isTextBeside(candidates[i], text))
            {
                isText[i] = true;
                found.push_back(i);
            }
        }
    }
    return isText;
}

bool isTextInPicture(const Reading& reading)
{
    const int content = Characters(reading.read.text).content();
    return (sureContentOf(reading.read) >= 4 && reading.confidence >= 65) || (content >= 2 && reading.confidence >= 92);
}

} // namespace cv::nick
