// SPDX-License-Identifier: Apache-2.0
#include "order/phrase.hpp"

#include "engines/words.hpp"

namespace cv::nick::layout {

namespace {

/// In heights. Most spaces are narrower, and so the network has few phrases to decide on. No gutter is.
float widestSpaceOf(const std::vector<Phrase>& words)
{
    // The limit keeps clear of the page's usual space, or chance would decide. Monospaced type stays above it.
    constexpr float LIMIT = 0.75F, CLEARANCE = 1.25F, MONOSPACED = 0.85F;
    std::vector<float> spaces;
    for (size_t i = 1; i < words.size(); i++)
    {
        if (words[i - 1].line == words[i].line)
            spaces.push_back((words[i].box.x - rightOf(words[i - 1].box)) / words[i].height);
    }
    const float usual = median(spaces);
    return usual < MONOSPACED ? std::max(LIMIT, CLEARANCE * usual) : LIMIT;
}

} // namespace

std::vector<Phrase> joinAtSpaces(const std::vector<Phrase>& words)
{
    const float widest = widestSpaceOf(words);
    std::vector<Phrase> phrases;
    bool wasNumber = false;
    for (const Phrase& word : words)
    {
        // The columns of a dense table may stand as close as words do.
        const bool isNumber = Characters(word.text).isNumber(),
                   areNumbers = std::exchange(wasNumber, isNumber) && isNumber;
        if (phrases.empty() || phrases.back().line != word.line || areNumbers ||
            word.box.x - rightOf(phrases.back().box) > widest * word.height)
        {
            phrases.push_back(word);
            continue;
        }
        Phrase& phrase = phrases.back();
        phrase.weight += (word.weight - phrase.weight) * word.box.width / (word.box.width + phrase.box.width);
        phrase.box |= word.box;
        phrase.right = word.right;
        phrase.text += " " + word.text;
        phrase.words.insert(phrase.words.end(), word.words.begin(), word.words.end());
    }
    return phrases;
}

float usualHeightOf(const std::vector<Phrase>& phrases)
{
    return weightedMedian(mapped(
        phrases, [](const Phrase& phrase) { return std::pair(phrase.height, phrase.box.width / phrase.height); }));
}

std::vector<Row> rowsOf(const std::vector<Phrase>& phrases, const std::vector<int>& chosen)
{
    // In heights. Lines are at least 1.3 apart.
    constexpr float MAX_OFFSET = 0.62F;
    const std::vector<Box> boxes = mapped(chosen, [&](int i) { return phrases[i].box; });
    const Box all = unionOf(boxes, indices(boxes.size()));
    const BoxIndex index(boxes);
    struct Step
    {
        int from, to;
        float cost;
    };
    std::vector<Step> links;
    for (const int from : indices(chosen.size()))
    {
        const Phrase& a = phrases[chosen[from]];
        const float room = rightOf(all) - a.box.x;
        for (const int to : index.within(grown(Box(a.box.x, a.right, room, 0), 0, a.height + std::abs(a.slope) * room)))
        {
            const Phrase& b = phrases[chosen[to]];
            const float offset = std::abs(offsetOf(a, b)), gap = b.box.x - rightOf(a.box);
            if (gap > -std::min({a.box.width / 2, b.box.width / 2, 3 * a.height}) && offset < MAX_OFFSET)
                links.push_back({from, to, gap + 4 * offset * a.height});
        }
    }
    sortBy(links, [](const Step& link) { return link.cost; });
    std::vector<int> next(chosen.size(), -1), previous(chosen.size(), -1);
    for (const Step& link : links)
    {
        if (next[link.from] < 0 && previous[link.to] < 0)
        {
            next[link.from] = link.to;
            previous[link.to] = link.from;
        }
    }

    std::vector<Row> rows;
    for (const int first : filtered(indices(chosen.size()), [&](int i) { return previous[i] < 0; }))
    {
        rows.emplace_back();
        for (int i = first; i >= 0; i = next[i])
            rows.back().push_back(chosen[i]);
    }
    // Rows are compared where most of them have text, since a slope is a poor guide far from its line.
    const float x = median(mapped(rows, [&](const Row& row) { return middleOf(phrases[row[0]].box).x; }));
    sortBy(rows, [&](const Row& row) {
        const Phrase& phrase = phrases[row[0]];
        const float inside = std::clamp(x, phrase.box.x, rightOf(phrase.box));
        return phrase.left + (phrase.right - phrase.left) * (inside - phrase.box.x) / phrase.box.width +
               phrase.slope * (x - inside);
    });
    return rows;
}

} // namespace cv::nick::layout
