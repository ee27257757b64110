// SPDX-License-Identifier: Apache-2.0
#include "plate/plate.hpp"

#include <algorithm>
#include <array>

#include "engines/words.hpp"
#include "plate/band.hpp"
#include "plate/glyphs.hpp"
#include "reading/result_builder.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

// Blobs that are no glyph reach about this likeness to some character; clear glyphs reach the second.
constexpr double CHANCE_LIKENESS = 0.45, SURE_LIKENESS = 0.9;

/// Drops a first or last glyph that is much less like a character than the others: an emblem or a bolt.
void dropOddEnds(std::vector<Glyph>& glyphs)
{
    constexpr double SHORTFALL = 0.2;
    const std::vector<double> likenesses = mapped(glyphs, std::mem_fn(&Glyph::bestLikeness));
    if (glyphs.size() > 2 && likenesses.back() < median(likenesses) - SHORTFALL)
        glyphs.pop_back();
    if (glyphs.size() > 2 && likenesses.front() < median(likenesses) - SHORTFALL)
        glyphs.erase(glyphs.begin());
}

/// Cuts at several levels, takes the number of glyphs that they support best, and averages those cuts.
std::vector<Glyph> agreeOnGlyphs(const Mat1b& band)
{
    std::map<size_t, std::vector<std::vector<Glyph>>> cutsByCount;
    std::map<size_t, double> support;
    for (const double level : {0.3, 0.4, 0.5, 0.6, 0.7})
    {
        std::vector<Glyph> glyphs = cutGlyphs(band, level);
        dropOddEnds(glyphs);
        if (glyphs.size() < 2)
            continue;
        double quality = 0;
        for (const Glyph& glyph : glyphs)
            quality += glyph.bestLikeness() - CHANCE_LIKENESS;
        support[glyphs.size()] += std::pow(quality, 3); // one complete cut outweighs several that lost a glyph
        cutsByCount[glyphs.size()].push_back(glyphs);
    }
    if (support.empty())
        return {};
    const auto best = std::max_element(support.begin(), support.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    const std::vector<std::vector<Glyph>>& cuts = cutsByCount[best->first];
    std::vector<Glyph> glyphs = cuts.front();
    for (size_t i = 0; i < glyphs.size(); i++)
    {
        for (auto& [character, likeness] : glyphs[i].likeness)
        {
            likeness = 0;
            for (const std::vector<Glyph>& cut : cuts)
                likeness += cut[i].likeness.at(character) / static_cast<double>(cuts.size());
        }
    }
    return glyphs;
}

/// The likeliest characters, where changing between letters and digits costs a little. That settles O against 0.
std::string spell(const Glyph* first, const Glyph* last, const std::string& whitelist)
{
    constexpr double CHANGE_COST = 0.005, DIGIT_LEAD = 1e-4;
    using Spelling = std::pair<double, std::string>;
    std::array<Spelling, 2> endingIn; // a letter, or a digit
    for (const Glyph* glyph = first; glyph != last; glyph++)
    {
        std::array<Spelling, 2> next{Spelling(-HUGE_VAL, ""), Spelling(-HUGE_VAL, "")};
        for (const auto& [character, likeness] : glyph->likeness)
        {
            if (!whitelist.empty() && whitelist.find(character) == std::string::npos)
                continue;
            const size_t kind = character <= '9' ? 1 : 0;
            for (const size_t before : {0, 1})
            {
                const double score = endingIn[before].first + likeness + (kind == 1 ? DIGIT_LEAD : 0) -
                                     (before == kind ? 0 : CHANGE_COST);
                next[kind] = std::max(next[kind], Spelling(score, endingIn[before].second + character));
            }
        }
        endingIn = next;
    }
    const Spelling& best = std::max(endingIn[0], endingIn[1]);
    return std::isfinite(best.first) ? best.second : "";
}

} // namespace

OCRResult readPlate(const Mat& picture, const std::string& whitelist)
{
    constexpr double GROUP_GAP = 1.3; // of the usual step from one glyph to the next
    constexpr float MIN_CONFIDENCE = 30;
    const std::optional<Band> band = findBand(picture);
    const std::vector<Glyph> glyphs = band ? agreeOnGlyphs(band->picture) : std::vector<Glyph>();
    if (!band || glyphs.empty())
        return {};
    std::vector<double> steps;
    for (size_t i = 1; i < glyphs.size(); i++)
        steps.push_back(glyphs[i].columns.start + glyphs[i].columns.end - glyphs[i - 1].columns.start -
                        glyphs[i - 1].columns.end);

    ReadLine line;
    for (size_t first = 0, end = 1; end <= glyphs.size(); end++)
    {
        if (end < glyphs.size() && steps[end - 1] <= GROUP_GAP * median(steps))
            continue;
        TextBox word;
        word.text = spell(&glyphs[first], glyphs.data() + end, whitelist);
        if (word.text.empty())
            return {};
        double likeness = 0;
        for (size_t i = first; i < end; i++)
            likeness += glyphs[i].likeness.at(word.text[i - first]) / static_cast<double>(end - first);
        word.confidence = static_cast<float>(
            100 * std::clamp((likeness - CHANCE_LIKENESS) / (SURE_LIKENESS - CHANCE_LIKENESS), 0.0, 1.0));
        word.box = Rect(Point(glyphs[first].columns.start, BAND_MARGIN),
                        Point(glyphs[end - 1].columns.end, BAND_MARGIN + GLYPH_HEIGHT));
        line.text += (first == 0 ? "" : " ") + word.text;
        line.words.push_back(word);
        first = end;
    }
    return meanConfidence(line.words) < MIN_CONFIDENCE
               ? OCRResult()
               : resultOf({line}, *layout::homography(band->toSource.inv()), picture.size());
}

} // namespace cv::nick
