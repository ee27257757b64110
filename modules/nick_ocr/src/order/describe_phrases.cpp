// SPDX-License-Identifier: Apache-2.0
#include "engines/words.hpp"
#include "order/description.hpp"
#include "order/neighbours.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick::layout {
namespace {

using learned::Features;

void describeText(Features& features, const Phrase& phrase)
{
    const std::u32string text = decodeUtf8(phrase.text), first = text.substr(0, text.find(U' '));
    const Characters all(phrase.text), opening(encodeUtf8(first));
    const auto share = [&](int count) { return static_cast<float>(count) / static_cast<float>(all.all); };
    const auto isAmong = [](char32_t point, std::u32string_view some) { return some.find(point) != some.npos; };
    const auto begins = [&](const char* with) { return phrase.text.find(with) == 1; };
    features.addWide(all.all / 10.0, countIf(text, [](char32_t point) { return point == ' '; }) / 3.0,
                     opening.all / 3.0);
    features.add(share(all.digits), share(all.letters), share(countIf(text, isLowerCase)));
    features.add(all.startsLowerCase, isLetter(text[0]), isWithin(text[0], '0', '9'), opening.content() == 0,
                 isAmong(text[0], U"$\u00a3\u20ac"), isAmong(text[0], U"(["),
                 opening.content() < 3 && isAmong(first.back(), U".)]"));
    features.add(isAmong(text.back(), U".?!\u3002"), text.back() == ':', isAmong(text.back(), U",;"),
                 text.back() == '-', isLetter(text.back()), first.back() == ':');
    // Most languages in the Latin script name a figure or a table in one of these ways.
    features.add(isAmong(text[0], U"FAT") &&
                 (begins("ig") || begins("IG") || begins("bb") || begins("ab") || begins("AB")));
}

class Describer
{
public:
    explicit Describer(const Sheet& sheet)
        : sheet_(sheet), text_(boxesOf(sheet.phrases)), across_(sheet.ruling.across), down_(sheet.ruling.down),
          pictures_(sheet.pictures), all_(unionOf(boxesOf(sheet.phrases), indices(sheet.phrases.size()))),
          height_(usualHeightOf(sheet.phrases)), weight_(weightedMedian(mapped(sheet.phrases, [](const Phrase& phrase) {
              return std::pair(phrase.weight / phrase.height, phrase.box.width / phrase.height);
          })))
    {}

    void describe(Features& features, int i, const int* neighbours) const
    {
        const Phrase& phrase = sheet_.phrases[i];
        const Box &box = phrase.box, &paper = sheet_.bounds;
        const float unit = 1 / phrase.height;
        features.addRatio(phrase.height, height_);
        features.addRatio(phrase.weight > 0 && weight_ > 0 ? phrase.weight * unit : weight_, weight_);
        features.addRatio(box.width * unit, static_cast<float>(decodeUtf8(phrase.text).size()));
        features.add(phrase.isLight, box.width / all_.width, !pictures_.within(grown(box, 0, -box.height / 3)).empty());
        features.addWide(box.width * unit / 3, (box.x - all_.x) * unit, (rightOf(all_) - rightOf(box)) * unit,
                         (box.y - all_.y) * unit, (bottomOf(all_) - bottomOf(box)) * unit,
                         std::abs(middleOf(box).x - middleOf(all_).x) * unit, (box.y - paper.y) * unit / 5,
                         (bottomOf(paper) - bottomOf(box)) * unit / 5, all_.width / height_ / 30);
        describeText(features, phrase);
        for (int side = 0; side < NEIGHBOURS; side++)
        {
            describeNeighbour(features, sheet_.phrases, i, neighbours[side], side);
            features.add(neighbours[side] >= 0 && isRuledOff(phrase, sheet_.phrases[neighbours[side]], side <= AFTER));
        }
        for (const float way : {-1.F, 1.F})
        {
            describeRule(features, phrase, way);
            features.add(!pictures_.within(box + Point2f(0, way * 3 * phrase.height)).empty());
            for (const float side : {-1.F, 1.F})
                describeCorridor(features, phrase, side, way);
        }
    }

private:
    bool isRuledOff(const Phrase& a, const Phrase& b, bool isBeside) const
    {
        const float x = (std::max(a.box.x, b.box.x) + std::min(rightOf(a.box), rightOf(b.box))) / 2;
        const Box way = isBeside ? Box(Point2f(middleOf(a.box).x, a.middle()), Point2f(middleOf(b.box).x, a.middle()))
                                 : Box(Point2f(x, a.middle()), Point2f(x, b.middle()));
        return !(isBeside ? down_ : across_).within(grown(way, 0.5F, 0.5F)).empty();
    }

    /// The nearest rule below the phrase, if `way` is 1, or above it; and likewise the nearest one beside it.
    void describeRule(Features& features, const Phrase& phrase, float way) const
    {
        constexpr float REACH = 40; // in heights
        const Point2f middle(middleOf(phrase.box).x, phrase.middle());
        const auto nearest = [&](const BoxIndex& index, const std::vector<Box>& rules, Point2f step) {
            std::vector<int> found =
                index.within(grown(Box(middle, middle + step * REACH * phrase.height), 0.5F, 0.5F));
            sortBy(found, [&](int i) { return step.dot(middleOf(rules[i])); });
            return found.empty() ? Box(middle, Size2f()) : rules[found[0]];
        };
        const Box level = nearest(across_, sheet_.ruling.across, {0, way}),
                  upright = nearest(down_, sheet_.ruling.down, {way, 0});
        const float unit = 1 / phrase.height;
        features.add(!level.empty(), !upright.empty());
        features.addWide(std::abs(middleOf(level).y - middle.y) * unit, level.width * unit / 5,
                         std::abs(middleOf(upright).x - middle.x) * unit, upright.height * unit / 5);
    }

    /// How far the white beside one end of the phrase runs on, up or down, and how many lines end flush with it.
    void describeCorridor(Features& features, const Phrase& phrase, float side, float way) const
    {
        // In heights: the white that is followed, the least that may be left of it, and the furthest that it is
        // followed.
        constexpr float WIDTH = 1.2F, NARROWEST = 0.45F, REACH = 30, FLUSH = 0.3F;
        const float edge = side > 0 ? rightOf(phrase.box) : phrase.box.x, h = phrase.height;
        const Box ahead(Point2f(edge - side * FLUSH * h, phrase.middle()),
                        Point2f(edge + side * WIDTH * h, phrase.middle() + way * REACH * h));
        std::vector<int> met = text_.within(ahead);
        sortBy(met, [&](int i) { return way * sheet_.phrases[i].middle(); });
        float from = std::min(edge, edge + side * WIDTH * h), to = from + WIDTH * h, length = REACH;
        int flush = 0;
        for (const int i : met)
        {
            const Box& other = sheet_.phrases[i].box;
            if (other.x - from > to - rightOf(other))
                to = std::min(to, other.x);
            else
                from = std::max(from, rightOf(other));
            if (to - from < NARROWEST * h)
            {
                length = std::abs(sheet_.phrases[i].middle() - phrase.middle()) / h;
                break;
            }
            flush += std::abs((side > 0 ? rightOf(other) : other.x) - edge) < FLUSH * h ? 1 : 0;
        }
        features.addWide(length / 5, flush / 3.0);
    }

    const Sheet& sheet_;
    BoxIndex text_, across_, down_, pictures_;
    Box all_;
    float height_, weight_;
};

} // namespace

Mat1f describePhrases(const Sheet& sheet, const Mat1i& neighbours)
{
    const Describer describer(sheet);
    Features features;
    for (const int i : indices(sheet.phrases.size()))
        describer.describe(features, i, neighbours[i]);
    return features.table(sheet.phrases.size());
}

} // namespace cv::nick::layout
