// SPDX-License-Identifier: Apache-2.0
#include "reading/minus.hpp"

#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using namespace layout;

constexpr std::u32string_view DASHES = U"-\u2212\u2013\u2014", LOOK_ALIKES = U"-\u2212\u2013\u2014~=\"\u201c\u00ab",
                              IN_AMOUNTS = U"0123456789.,%$\u00a3\u00a5\u20ac";

/// In the plane. A minus that stands a little apart may have been taken for a lone sign.
std::vector<Box> boxesWithSigns(const PageAnalysis& analysis)
{
    std::vector<Box> boxes = analysis.page.boxesIn(*analysis.plane);
    for (const Sign& sign : analysis.signs)
        boxes[sign.shape] = boxOf(analysis.page.shapes[sign.shape], *analysis.plane);
    return boxes;
}

class MinusFinder
{
public:
    explicit MinusFinder(const PageAnalysis& analysis)
        : page_(analysis.page), boxes_(boxesWithSigns(analysis)),
          shapes_(boxes_, filtered(indices(boxes_.size()), [&](int i) { return !boxes_[i].empty(); }))
    {}

    /// The minus at the left end of a number, if `way` is -1, or at its right end; or -1. `word` is in the plane.
    int minusAt(const Box& word, float way) const
    {
        // In heights of the digit beside it. The hyphen of a condensed type is the shortest minus.
        constexpr float SHORTEST = 0.25F, LONGEST = 1.1F, THICKEST = 0.3F, CLOSE = 0.4F, OFF_MIDDLE = 0.22F;
        // A stroke longer than a hyphen has to be straight, or it may be a tilde. Dust is paler than print.
        constexpr float HYPHEN = 0.55F, FILLED = 0.65F, OF_CONTRAST = 0.5F;
        const std::vector<int> inside =
            filtered(shapes_.within(word), [&](int i) { return word.contains(middleOf(boxes_[i])); });
        const float usual = quantileOf(mapped(inside, [&](int i) { return boxes_[i].height; }), 0.75);
        std::vector<int> digits = filtered(inside, [&](int i) { return boxes_[i].height > usual / 2; });
        if (digits.empty())
            return -1;
        sortBy(digits, [&](int i) { return -way * middleOf(boxes_[i]).x; });
        const Box& digit = boxes_[digits[0]];
        const float height = digit.height;
        const auto besideOf = [&](const Box& box, int own) {
            const Box ahead(way < 0 ? box.x - CLOSE * height : rightOf(box), digit.y, CLOSE * height, height);
            return filtered(shapes_.within(ahead), [&](int i) { return i != own && i != digits[0]; });
        };
        const std::vector<int> beside = besideOf(digit, digits[0]);
        // A stroke with more beyond it is a hyphen, or part of a leader.
        if (beside.size() != 1 || !besideOf(boxes_[beside[0]], beside[0]).empty())
            return -1;
        const Shape& shape = page_.shapes[beside[0]];
        const Box& box = boxes_[beside[0]];
        const bool isMinus =
            box.width > SHORTEST * height && box.width < LONGEST * height && box.height < THICKEST * height &&
            box.width > 1.2F * box.height && overlapX(box, digit) < box.width / 4 &&
            std::abs((middleOf(box).y - digit.y) / height - 0.56F) < OFF_MIDDLE &&
            (box.width < HYPHEN * height || static_cast<float>(shape.area) > FILLED * box.area()) &&
            contrastIn(shape.box, page_.grey) > OF_CONTRAST * contrastIn(page_.shapes[digits[0]].box, page_.grey);
        return isMinus ? beside[0] : -1;
    }

private:
    const Page& page_;
    std::vector<Box> boxes_;
    BoxIndex shapes_;
};

} // namespace

void restoreMinuses(const PageAnalysis& analysis, Transcript& transcript)
{
    Passage& passage = transcript.main;
    const MinusFinder finder(analysis);
    const BoxIndex words(mapped(joined(mapped(passage.readings, [](const Reading& reading) { return reading.words; })),
                                [](const PlacedWord& placed) { return Box(placed.word.box); }));
    const auto restore = [&](const Line& line, PlacedWord& placed, float way) {
        std::u32string text = decodeUtf8(placed.word.text);
        const size_t first = text.find_first_not_of(LOOK_ALIKES), last = text.find_last_not_of(LOOK_ALIKES);
        if (Characters(placed.word.text).digits == 0 || text.find_first_not_of(IN_AMOUNTS, first) <= last)
            return;
        const size_t start = way < 0 ? 0 : last + 1, length = way < 0 ? first : text.size() - start;
        const int minus = finder.minusAt(phraseOf(line, placed).box, way);
        if (minus < 0 || (length == 1 && DASHES.find(text[start]) != DASHES.npos))
            return;
        // Another word may have it already.
        const Rect& box = analysis.page.shapes[minus].box;
        if (words.within(grown(Box(middleOf(box), Size2f()), 0.5F, 0.5F)).size() >
            (placed.word.box.contains(middleOf(box)) ? 1U : 0U))
            return;
        placed.word.text = encodeUtf8(text.replace(start, length, U"-"));
        placed.word.box |= box;
        transcript.unread.erase(std::remove(transcript.unread.begin(), transcript.unread.end(), box),
                                transcript.unread.end());
    };
    for (Reading& reading : passage.readings)
    {
        for (PlacedWord& placed : reading.words)
        {
            restore(reading.line, placed, -1);
            restore(reading.line, placed, 1);
        }
    }
}

} // namespace cv::nick
