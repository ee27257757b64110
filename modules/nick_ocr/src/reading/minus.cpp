// SPDX-License-Identifier: Apache-2.0
#include "reading/minus.hpp"

#include "learned/unet.hpp"
#include "support/images/grids.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using namespace layout;

constexpr std::u32string_view DASHES = U"-\u2212\u2013\u2014", LOOK_ALIKES = U"-\u2212\u2013\u2014~=\"\u201c\u00ab",
                              DIGITS = U"0123456789", IN_AMOUNTS = U"0123456789.,%$\u00a3\u00a5\u20ac";

/// The end of a number, in the plane.
struct End
{
    Point2f place; ///< at half its height, on the outer edge of its outermost tall shape
    float height;  ///< of its digits
    float way;     ///< -1 at its left, and 1 at its right
    size_t digits; ///< how many there are, if none touch
    bool isNarrow; ///< the outermost could be a 1

    /// Where a minus would be that does not touch it.
    Box beside() const
    {
        constexpr float REACH = 0.8F, HALF = 0.25F; // in heights
        return {place - Point2f(0, HALF * height), place + Point2f(way * REACH, HALF) * height};
    }
};

/// Turned so that the number lies in the right half. reader/minus.py draws the same for training.
Mat1b patchAt(const End& end, const PageAnalysis& analysis)
{
    constexpr int WIDTH = 48, HEIGHT = 24, DIGIT = 16;
    const Mapping& plane = *analysis.plane;
    const float step = end.height / DIGIT / 2;
    const Point2f middle = plane.toSource(end.place),
                  across = plane.toSource(end.place - Point2f(end.way * step, 0)) - middle,
                  down = plane.toSource(end.place + Point2f(0, step)) - middle;
    const Mat1b& grey = analysis.page.grey;
    const int reach = cvCeil(WIDTH * norm(across) + HEIGHT * norm(down)) + 2;
    const Point centre(std::clamp(cvRound(middle.x), 0, grey.cols - 1),
                       std::clamp(cvRound(middle.y), 0, grey.rows - 1));
    const Rect around = Rect(centre - Point(reach, reach), centre + Point(reach, reach)) & Rect(Point(), grey.size());
    const Point2f start =
        middle - Point2f(around.tl()) - Point2f(0.5F, 0.5F) - across * (WIDTH - 0.5F) - down * (HEIGHT - 0.5F);
    Mat1b patch;
    warpAffine(grey(around), patch, Matx23f(across.x, down.x, start.x, across.y, down.y, start.y),
               Size(WIDTH, HEIGHT) * 2, INTER_LINEAR | WARP_INVERSE_MAP, BORDER_REPLICATE);
    resize(patch, patch, Size(WIDTH, HEIGHT), 0, 0, INTER_AREA);
    return analysis.page.cells.at(middle, CELL_LIGHT_TEXT) ? Mat1b(~patch) : patch;
}

/// The network's outputs.
enum Output
{
    MINUS,
    POINT
};

bool has(Output sign, const End& end, const PageAnalysis& analysis)
{
    // In log-odds. Most numbers that an engine reads without a sign have none.
    constexpr std::array SURE{4.0, 2.5};
    constexpr int ONE = learned::UNet::ONE, FAINTEST = 8;
    const Mat1b patch = patchAt(end, analysis);
    const int paper = percentile(patch, 0.8), ink = percentile(patch.colRange(patch.cols / 2, patch.cols), 0);
    const double scale = 1.0 * ONE / std::max(paper - ink, FAINTEST);
    Mat1s inputs;
    patch.convertTo(inputs, CV_16S, -scale, paper * scale);
    return learned::minusNetwork().run(min(max(inputs, -ONE), 2 * ONE)).at<Vec2s>(1, 1)[sign] > SURE.at(sign) * ONE;
}

class EndFinder
{
public:
    explicit EndFinder(const PageAnalysis& analysis)
        : boxes_(analysis.page.boxesIn(*analysis.plane)),
          shapes_(boxes_, filtered(indices(boxes_.size()), [&](int i) { return !boxes_[i].empty(); }))
    {}

    /// `word` is in the plane.
    std::optional<End> endOf(const Box& word, float way) const
    {
        const std::vector<Box> inside = filtered(mapped(shapes_.within(word), [&](int i) { return boxes_[i]; }),
                                                 [&](const Box& box) { return word.contains(middleOf(box)); });
        const float usual = quantileOf(mapped(inside, [](const Box& box) { return box.height; }), 0.75);
        std::vector<Box> digits = filtered(inside, [&](const Box& box) { return box.height > usual / 2; });
        if (digits.empty())
            return std::nullopt;
        sortBy(digits, [&](const Box& box) { return -way * middleOf(box).x; });
        return End{middleOf(digits[0]) + Point2f(way * digits[0].width / 2, 0), usual, way, digits.size(),
                   digits[0].width < 0.45F * usual};
    }

private:
    std::vector<Box> boxes_;
    BoxIndex shapes_;
};

/// An engine may pass over the point that opens a decimal fraction, take it for an i or a 1, or end the word before
/// with it.
void restorePoint(Reading& reading, size_t word, const EndFinder& finder, const PageAnalysis& analysis)
{
    PlacedWord& placed = reading.words[word];
    std::u32string text = decodeUtf8(placed.word.text);
    const size_t start = text.find_first_not_of(DASHES), first = text.find_first_of(DIGITS);
    if (first == std::u32string::npos || text.find_first_not_of(DIGITS, first) < text.find_last_of(DIGITS) ||
        (first > start && text.substr(start, first - start) != U"i"))
        return;
    const std::optional<End> end = finder.endOf(phraseOf(reading.line, placed).box, -1);
    if (!end || !has(POINT, *end, analysis))
        return;
    const bool isOne = text[start] == '1' && !end->isNarrow && text.find_last_of(DIGITS) - start == end->digits;
    placed.word.text = encodeUtf8(text.replace(start, isOne ? 1 : first - start, U"."));
    if (word == 0)
        return;
    PlacedWord& before = reading.words[word - 1];
    if (before.word.text.size() > 1 && before.word.text.back() == '.' && before.right > end->beside().x)
        before.word.text.pop_back();
}

} // namespace

void restoreSigns(const PageAnalysis& analysis, Transcript& transcript)
{
    Passage& passage = transcript.main;
    const EndFinder finder(analysis);
    std::vector<const PlacedWord*> all;
    for (const Reading& reading : passage.readings)
    {
        for (const PlacedWord& placed : reading.words)
            all.push_back(&placed);
    }
    const BoxIndex words(mapped(all, [](const PlacedWord* placed) { return Box(placed->word.box); }));
    const auto hasDash = [](const std::string& text) {
        return decodeUtf8(text).find_first_of(LOOK_ALIKES) != std::u32string::npos;
    };
    const auto restore = [&](const Line& line, PlacedWord& placed, float way) {
        std::u32string text = decodeUtf8(placed.word.text);
        const size_t first = text.find_first_not_of(LOOK_ALIKES), last = text.find_last_not_of(LOOK_ALIKES);
        if (Characters(placed.word.text).digits == 0 || text.find_first_not_of(IN_AMOUNTS, first) <= last)
            return;
        const size_t start = way < 0 ? 0 : last + 1, length = way < 0 ? first : text.size() - start;
        const std::optional<End> end = finder.endOf(phraseOf(line, placed).box, way);
        if (!end || (length == 1 && DASHES.find(text[start]) != DASHES.npos) || !has(MINUS, *end, analysis))
            return;
        // Another word may have it already.
        const Rect beside = analysis.plane->boxInSource(end->beside());
        if (countIf(words.within(beside), [&](int i) { return &placed != all[i] && hasDash(all[i]->word.text); }) > 0)
            return;
        placed.word.text = encodeUtf8(text.replace(start, length, U"-"));
        placed.word.box |= beside & Rect(Point(), analysis.page.grey.size());
        transcript.unread = filtered(transcript.unread, [&](const Rect& box) {
            return !beside.contains(middleOf(box)) || box.height > beside.height;
        });
    };
    for (Reading& reading : passage.readings)
    {
        for (const int i : indices(reading.words.size()))
        {
            PlacedWord& placed = reading.words[i];
            restorePoint(reading, i, finder, analysis);
            restore(reading.line, placed, -1);
            restore(reading.line, placed, 1);
        }
    }
}

} // namespace cv::nick
