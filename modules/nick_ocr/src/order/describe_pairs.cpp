// SPDX-License-Identifier: Apache-2.0
#include "engines/words.hpp"
#include "learned/model.hpp"
#include "order/description.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick::layout {
namespace {

/// A block, a rule or a picture. Only a block has a height.
struct Thing
{
    Box box;
    float height = 0;
    bool isRule = false;
};

/// What lies between an upper block and a lower one, and would make the upper one end a section.
void describeBetween(learned::Features& features, const Box& upper, const Box& lower, const std::vector<Thing>& things,
                     float unit)
{
    const Box both = upper | lower;
    const auto covers = [](const Box& box, const Box& other) { return overlapX(box, other) / other.width > 0.1F; };
    float reached = bottomOf(upper), widest = 0, heightUnder = 0, overLarge = 0;
    bool text = false, rule = false, picture = false;
    for (const Thing& thing : things)
    {
        if (thing.box.y > lower.y)
            break;
        if (bottomOf(thing.box) < bottomOf(upper) || overlapX(thing.box, both) * unit < 1)
            continue;
        if (thing.box.y > middleOf(upper).y && thing.box != lower && covers(thing.box, upper) &&
            covers(thing.box, lower))
            (thing.isRule ? rule : thing.height > 0 ? text : picture) = true;
        if (thing.isRule)
            continue;
        const float white = (thing.box.y - reached) * unit;
        heightUnder = white > widest ? thing.height * unit : heightUnder;
        overLarge = white > 0 ? std::max(overLarge, thing.height * unit) : overLarge;
        widest = std::max(widest, white);
        reached = std::max(reached, bottomOf(thing.box));
    }
    features.add(text, rule, picture);
    features.addWide(widest, heightUnder, overLarge);
}

/// Where a block's text comes in and goes out.
struct Ends
{
    Ends(const Sheet& sheet, const std::vector<int>& block)
    {
        const std::vector<Row> rows = rowsOf(sheet.phrases, block);
        const auto boxOf = [&](const Row& row) { return sheet.phrases[row[0]].box | sheet.phrases[row.back()].box; };
        first = boxOf(rows.front());
        last = boxOf(rows.back());
        startsLowerCase = Characters(sheet.phrases[rows.front().front()].text).startsLowerCase;
        lastCharacter = decodeUtf8(sheet.phrases[rows.back().back()].text).back();
    }

    Box first, last; ///< lines
    bool startsLowerCase;
    char32_t lastCharacter;
    int above = -1, below = -1;         ///< the nearest blocks
    float overhead = 0, underneath = 0; ///< the distances to them
};

std::vector<Ends> endsOf(const Sheet& sheet, const std::vector<std::vector<int>>& blocks)
{
    std::vector<Ends> all = mapped(blocks, [&](const std::vector<int>& block) { return Ends(sheet, block); });
    for (const int a : indices(all.size()))
    {
        for (const int b : indices(all.size()))
        {
            const float drop = middleOf(all[b].first).y - middleOf(all[a].last).y;
            // The last line of a paragraph may end before the next one's indent does.
            if (a == b || drop <= 0 || overlapX(all[a].last, all[b].first) < -2 * all[a].last.height)
                continue;
            if (all[a].below < 0 || drop < all[a].underneath)
                std::tie(all[a].below, all[a].underneath) = std::tie(b, drop);
            if (all[b].above < 0 || drop < all[b].overhead)
                std::tie(all[b].above, all[b].overhead) = std::tie(a, drop);
        }
    }
    return all;
}

/// How the text would run on from the end of block `a` to the beginning of block `b`.
void describeStep(learned::Features& features, const std::vector<Ends>& ends, int a, int b, float unit)
{
    const Ends &from = ends[a], &to = ends[b];
    features.addWide((to.first.x - from.last.x) * unit, (rightOf(to.first) - rightOf(from.last)) * unit,
                     (to.first.y - from.last.y) * unit, from.underneath * unit, to.overhead * unit);
    features.add(from.below == b, to.above == a, from.below >= 0, to.above >= 0, to.startsLowerCase,
                 from.lastCharacter == '-', isLetter(from.lastCharacter) || from.lastCharacter == ',');
}

} // namespace

Mat1f describePairs(const Sheet& sheet, const std::vector<std::vector<int>>& blocks)
{
    const std::vector<Box> boxes = boxesOf(sheet.phrases);
    const std::vector<Thing> own = mapped(blocks, [&](const std::vector<int>& block) {
        return Thing{unionOf(boxes, block), median(mapped(block, [&](int i) { return sheet.phrases[i].height; }))};
    });
    const float unit = 1 / usualHeightOf(sheet.phrases);
    std::vector<Thing> things = own;
    for (const Box& rule : filtered(sheet.ruling.across, [&](const Box& one) { return one.width * unit > 10; }))
        things.push_back({rule, 0, true});
    for (const Box& picture : sheet.pictures)
        things.push_back({picture});
    sortBy(things, [](const Thing& thing) { return thing.box.y; });

    learned::Features features;
    const std::vector<Ends> ends = endsOf(sheet, blocks);
    for (const int i : indices(own.size()))
    {
        for (const int k : indices(own.size()))
        {
            const Thing &first = own[i], &second = own[k];
            const Box &a = first.box, &b = second.box;
            features.addWide((b.x - a.x) * unit, (rightOf(b) - rightOf(a)) * unit, (b.x - rightOf(a)) * unit,
                             (a.x - rightOf(b)) * unit, (b.y - a.y) * unit, (bottomOf(b) - bottomOf(a)) * unit,
                             (b.y - bottomOf(a)) * unit, (a.y - bottomOf(b)) * unit, a.width * unit / 5,
                             b.width * unit / 5, a.height * unit, b.height * unit, first.height * unit,
                             second.height * unit);
            features.add(std::max(overlapX(a, b), 0.F) / a.width, std::max(overlapX(a, b), 0.F) / b.width, a.y < b.y);
            describeBetween(features, a.y < b.y ? a : b, a.y < b.y ? b : a, things, unit);
            features.addRatio(first.height, second.height);
            features.addRatio(a.width, b.width);
            describeStep(features, ends, i, k, unit);
        }
    }
    return features.table(own.size() * own.size());
}

} // namespace cv::nick::layout
