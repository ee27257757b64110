// SPDX-License-Identifier: Apache-2.0
#include "learned/model.hpp"
#include "order/description.hpp"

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
    for (const Thing& first : own)
    {
        for (const Thing& second : own)
        {
            const Box &a = first.box, &b = second.box;
            features.addWide((b.x - a.x) * unit, (rightOf(b) - rightOf(a)) * unit, (b.x - rightOf(a)) * unit,
                             (a.x - rightOf(b)) * unit, (b.y - a.y) * unit, (bottomOf(b) - bottomOf(a)) * unit,
                             (b.y - bottomOf(a)) * unit, (a.y - bottomOf(b)) * unit, a.width * unit / 5,
                             b.width * unit / 5, a.height * unit, b.height * unit, first.height * unit,
                             second.height * unit);
            features.add(std::max(overlapX(a, b), 0.F) / a.width, std::max(overlapX(a, b), 0.F) / b.width, a.y < b.y);
            describeBetween(features, a.y < b.y ? a : b, a.y < b.y ? b : a, things, unit);
        }
    }
    return features.table(own.size() * own.size());
}

} // namespace cv::nick::layout
