// SPDX-License-Identifier: Apache-2.0
#include "reading/verdict.hpp"

#include "reading/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// What is usual for the text of a page.
struct PageStatistics
{
    float letterSize;
    float contrast;
    bool isLegible; ///< a fair share of it reads surely, which is not so with handwriting
};

PageStatistics statisticsOf(const std::vector<Candidate>& candidates, float letterSize)
{
    std::vector<std::pair<float, float>> contrasts;
    int sure = 0, all = 0;
    for (const auto& [reading, appearance] : candidates)
    {
        contrasts.emplace_back(appearance.contrast, sureContentOf(reading.read));
        sure += sureContentOf(reading.read);
        all += appearance.likeness >= LIKE_TEXT ? Characters(reading.read.text).content() : 0;
    }
    return {letterSize, weightedMedian(contrasts), 4 * sure > all};
}

/// What shows through from the other side is far paler than the text that reads well.
bool couldBeText(const Candidate& candidate, const PageStatistics& usual)
{
    constexpr float PALE = 0.5F, SURE_IF_PALE = 60;
    return !candidate.reading.read.words.empty() &&
           (candidate.appearance.contrast > PALE * usual.contrast || candidate.reading.confidence > SURE_IF_PALE);
}

/// A good appearance makes up for a poor reading, and the reverse. Lower limits would keep more words from stamps and
/// signatures.
bool isTextByItself(const Candidate& candidate, const PageStatistics& usual)
{
    const auto& [reading, appearance] = candidate;
    const Line& line = reading.line;
    const int content = Characters(reading.read.text).content(), sure = sureContentOf(reading.read);
    const bool isStroke = line.box.height > 2.5F * line.box.width;
    const bool isClearSign = content >= 1 && !isStroke && reading.confidence >= 85 && appearance.isClear() &&
                             line.ascent >= (content > 1 && reading.confidence >= 92 ? 0.4F : 0.8F) * usual.letterSize;
    const bool hasSureWords = (sure >= 4 && appearance.likeness >= 0.4F) || (sure >= 7 && reading.confidence >= 70);
    const bool isFairInBoth = content >= 3 && reading.confidence + 60 * appearance.likeness >= 110;
    const bool isLongLine =
        content >= 8 && line.letters.size() >= 6 && appearance.likeness >= 0.65F && reading.confidence >= 35;
    // Dropping most of a page would leave less than a poor reading does.
    const bool isLikeTheRest = !usual.isLegible && content >= 5 && line.length() >= 5 &&
                               appearance.likeness >= LIKE_TEXT && reading.confidence >= 15;
    return isClearSign || hasSureWords || isFairInBoth || isLongLine || isLikeTheRest;
}

/// A line beside accepted text of its size needs less evidence.
bool isTextBeside(const Candidate& candidate, const Line& text)
{
    const auto& [reading, appearance] = candidate;
    const Line& line = reading.line;
    const int content = Characters(reading.read.text).content();
    const bool isInRow = overlapY(line.box, text.box) > 0.5F * line.box.height;
    const bool isInColumn = overlapX(line.box, text.box) > 0 && overlapY(line.box, text.box) > -4 * text.ascent;
    if (content == 0 || line.ascent > 1.7F * text.ascent || line.ascent < (content < 3 ? 0.85F : 0.7F) * text.height)
        return false;
    if (!isInRow && !isInColumn)
        return appearance.isClear() && reading.confidence >= (content > 1 && appearance.clutter == 0 ? 60.F : 80.F);
    // The foot of a drawing lies as close to the text as its next line does, but does not begin where that does.
    const bool isFlush = std::abs(line.box.x - text.box.x) < 1.5F * text.height ||
                         std::abs(middleOf(line.box).x - middleOf(text.box).x) < text.height;
    if (!isInRow && !isFlush && reading.confidence < 50)
        return false;
    const float evidence = reading.confidence + 100 * appearance.likeness + (appearance.isClear() ? 25.F : 0);
    return evidence >= (isInRow ? 70.F : 90.F);
}

} // namespace

std::vector<bool> classifyAsText(const std::vector<Candidate>& candidates, float letterSize)
{
    // In letter heights: across a table, and down to a page number.
    constexpr float ACROSS = 80, DOWN = 25;
    // With less confidence, a line that was accepted because of a neighbour does not support further lines.
    constexpr float SUPPORTS_OTHERS = 50;
    const PageStatistics usual = statisticsOf(candidates, letterSize);
    std::vector<bool> isText =
        mapped(candidates, [&](const Candidate& one) { return couldBeText(one, usual) && isTextByItself(one, usual); });
    std::vector<int> found = filtered(indices(candidates.size()), [&](int i) { return isText[i]; });
    const std::vector<Box> boxes =
        mapped(candidates, [](const Candidate& candidate) { return candidate.reading.line.box; });
    const BoxIndex doubtful(boxes, filtered(indices(candidates.size()),
                                            [&](int i) { return !isText[i] && couldBeText(candidates[i], usual); }));
    for (size_t next = 0; next < found.size(); next++)
    {
        const Line& text = candidates[found[next]].reading.line;
        for (const int i : text.letters.size() < 2
                               ? std::vector<int>()
                               : doubtful.within(grown(text.box, ACROSS * text.height, DOWN * text.height)))
        {
            if (!isText[i] && isTextBeside(candidates[i], text))
            {
                isText[i] = true;
                if (candidates[i].reading.confidence >= SUPPORTS_OTHERS &&
                    candidates[i].appearance.likeness >= LIKE_TEXT)
                    found.push_back(i);
            }
        }
    }
    return isText;
}

bool isWorthListing(const Candidate& candidate)
{
    const auto& [reading, appearance] = candidate;
    return appearance.likeness >= (appearance.isClear() ? 0.75F * LIKE_TEXT : LIKE_TEXT) ||
           sureContentOf(reading.read) > 0;
}

bool isBeyondDoubt(const Reading& reading)
{
    const int content = Characters(reading.read.text).content();
    return (sureContentOf(reading.read) >= 4 && reading.confidence >= 65) || (content >= 2 && reading.confidence >= 92);
}

} // namespace cv::nick
