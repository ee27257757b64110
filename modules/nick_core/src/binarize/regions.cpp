// SPDX-License-Identifier: Apache-2.0
#include "binarize/regions.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "opencv2/nick/stages.hpp"

namespace cv::nick {
namespace {

using namespace model;

enum Opinion
{
    OF_LIGHT_TEXT,
    OF_SOLID_INK,
    OF_PICTURE,
    OF_INK,
    OF_SHIFT,
    OF_SCALE
};

constexpr int ONE = 1 << VALUE_BITS;
/// A cell is plain paper if the log-odds of both ink and a picture are below this.
constexpr int PLAIN = -9 * LOGIT / 2;
/// What the largest `moreInk` adds to the log-odds of ink.
constexpr int MOST_BIAS = 3 * LOGIT;

/// Neighbours that may hold light text are inverted together, or not at all. Otherwise the letters on a bar would
/// change their colour along a line, or halfway down. `queue` has room for all cells. Each `run` is 0 until its cell is
/// reached.
void settlePolarity(const CellPlane& opinions, Window* windows, Point* queue)
{
    // The log-odds from which a cell takes part. To invert dark text would destroy it, so their mean has to be high.
    constexpr int MAYBE = -3 * LOGIT / 2, AGREED = 2 * LOGIT;
    const Rect all(Point(), opinions.size());
    const auto light = [&](Point cell) { return opinions.at(cell.x, cell.y)[OF_LIGHT_TEXT]; };
    const auto windowAt = [&](Point cell) -> Window& { return windows[areaOf({all.width, cell.y}) + cell.x]; };
    const auto settle = [&](Point start) {
        Point* end = queue;
        const auto join = [&](Point cell) {
            if (all.contains(cell) && light(cell) > MAYBE && std::exchange(windowAt(cell).run, short{1}) == 0)
                *end++ = cell;
        };
        int64 excess = 0;
        join(start);
        for (const Point* next = queue; next != end; next++)
        {
            excess += light(*next) - AGREED;
            for (const Point step : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)})
                join(*next + step);
        }
        std::for_each(queue, end, [&](Point cell) { windowAt(cell).sign = excess > 0 ? -1 : 1; });
    };
    for (int y = 0; y < all.height; y++)
    {
        for (int x = 0; x < all.width; x++)
            settle({x, y});
    }
}

/// `shift` is in deviations.
short shiftedMean(const Window& window, int shift)
{
    constexpr int HALF = ONE / 2; // a grey level, as the window counts it
    return static_cast<short>(std::clamp(window.mean + shift * ONE * HALF / window.gain, 0, 255 * HALF));
}

/// Turns the `run` of each window from 1 or -1 into its length.
void countRuns(Window* row, int width)
{
    for (int x = width - 2; x >= 0; x--)
    {
        if (const int longer = row[x + 1].run + row[x].run;
            row[x + 1].run * row[x].run > 0 && std::abs(longer) < SHRT_MAX)
            row[x].run = static_cast<short>(longer);
    }
}

bool isMostlyPicture(const CellPlane& opinions)
{
    int64 lead = 0;
    for (int y = 0; y < opinions.size().height; y++)
    {
        for (int x = 0; x < opinions.size().width; x++)
            lead += (opinions.at(x, y)[OF_PICTURE] > 0 ? 1 : 0) - (opinions.at(x, y)[OF_INK] > 0 ? 1 : 0);
    }
    return lead > 0;
}

/// The whole part of the scale that has this logarithm, from 1 to MAX_REDUCTION. Like lg() in features.cpp, the
/// logarithm runs straight between the powers of two.
int wholeScale(int logarithm)
{
    static_assert(MAX_REDUCTION == 4);
    return logarithm < ONE ? 1 : logarithm < 3 * ONE / 2 ? 2 : logarithm < 2 * ONE ? 3 : 4;
}

Look lookOf(const Tones& tones, int bias, bool isInverted)
{
    // A picture on a page that is darker than this is not brightened further.
    constexpr int DARKEST_WHITE = 64;
    return {isInverted ? 255 : 0, bias, std::max(tones.marks[isInverted ? 1 : 0].white / ONE, DARKEST_WHITE)};
}

} // namespace

void RegionNetwork::reserve(Size cells)
{
    values_.hold(RegionLayers::memoryFor(cells));
    flags_.hold(areaOf(cells));
    windows_.hold(areaOf(cells));
    queue_.hold(areaOf(cells));
}

void RegionNetwork::run(const CellGrid& grid, const Tones& tones, const InkOptions& options)
{
    const bool isFound = options.polarity == POLARITY_AUTO;
    isInverted_ = isFound ? tones.isNegative : options.polarity == POLARITY_LIGHT_ON_DARK;
    formOpinions(grid, tones);
    // The marks of a photograph do not tell whether it is a negative. Inverted, its dark parts could pass for paper.
    if (isFound && isInverted_ && isMostlyPicture(planes_[0]))
    {
        isInverted_ = false;
        formOpinions(grid, tones);
    }
}

void RegionNetwork::formOpinions(const CellGrid& grid, const Tones& tones)
{
    const Size size = grid.size;
    reserve(size);
    const RegionLayers layers(values_.data(), size);
    const CellPlanes& planes = planes_ = layers.planes();
    const Describer usual(grid, tones, isInverted_);
    forEachLine(size, [&](int y) {
        for (int x = 0; x < size.width; x++)
        {
            const Surroundings around = usual.describe(x, y, planes[0].at(x, y), planes[1].at(x, y));
            Window& window = windows(y)[x];
            window.mean = static_cast<short>(around.mean / 2);
            window.gain = static_cast<short>((ONE << 16) / around.deviation);
            window.sign = 1;
            window.run = 0;
            std::copy_n(planes[0].at(x, y), CHANNELS, window.context);
        }
    });
    layers.run();
    forEachLine(size, [&](int y) {
        const Inputs values = planes[1].row(y);
        inkRowOperations().layer(OPINIONS, &values, 1, {planes[0].at(0, y), size.width, CHANNELS, -MAX_VALUE});
    });
}

int RegionNetwork::reduction() const
{
    // Ink may be reduced by twice its scale and stay legible. The finest ink sets that limit, unless it takes up no
    // more cells than some specks would: a few, and one in a thousand.
    constexpr size_t FEW_CELLS = 8, FEW_PART = 1000;
    const CellPlane& opinions = planes_[0];
    std::array<size_t, MAX_REDUCTION + 1> wanting{}, allowing{};
    size_t inked = 0;
    for (int y = 0; y < opinions.size().height; y++)
    {
        for (int x = 0; x < opinions.size().width; x++)
        {
            if (const short* const cell = opinions.at(x, y); cell[OF_INK] > 0 && cell[OF_SOLID_INK] < 0)
            {
                wanting[wholeScale(cell[OF_SCALE])]++;
                allowing[wholeScale(cell[OF_SCALE] + ONE)]++;
                inked++;
            }
        }
    }
    int reduction = 1;
    for (size_t content = wanting[1], harmed = allowing[1];
         2 * content < inked && harmed <= FEW_CELLS + inked / FEW_PART; harmed += allowing[reduction])
        content += wanting[++reduction];
    return reduction;
}

Regions RegionNetwork::conclude(const CellGrid& grid, const Tones& tones, const InkOptions& options)
{
    const Size size = grid.size;
    const CellPlanes& planes = planes_;
    Mat1b flags(size.height, size.width, flags_.data());
    const Describer opposite(grid, tones, !isInverted_);
    const int bias = cvRound(options.moreInk * MOST_BIAS);
    if (options.polarity == POLARITY_AUTO)
        settlePolarity(planes[0], windows(0), queue_.data());
    forEachLine(size, [&](int y) {
        const std::array<Inputs, 2> parts{
            {{windows(y)->context, CHANNELS, sizeof(Window) / sizeof(short)}, planes[1].row(y)}};
        for (int x = 0; x < size.width; x++)
        {
            const short* const opinions = planes[0].at(x, y);
            Window& window = windows(y)[x];
            if (window.sign < 0)
                opposite.describe(x, y, window.context, planes[2].at(x, y));
            window.context[CHANNELS - 1] = static_cast<short>(window.sign * ONE);
            window.mean = shiftedMean(window, opinions[OF_SHIFT]);
            window.run = std::max<int>(opinions[OF_INK] + bias, opinions[OF_PICTURE]) >= PLAIN ? 1 : -1;
            flags(y, x) = static_cast<uchar>(((window.sign < 0) != isInverted_ ? CELL_LIGHT_TEXT : CELL_DARK_TEXT) |
                                             (opinions[OF_PICTURE] > 0 ? CELL_PICTURE : 0));
        }
        inkRowOperations().layer(CONTEXT, parts.data(), 2,
                                 {windows(y)->context, size.width, parts[0].step, -MAX_VALUE});
        countRuns(windows(y), size.width);
    });
    Look look = lookOf(tones, bias, isInverted_);
    look.white = options.marksOnly ? 0 : look.white;
    return {size, windows(0), look, flags};
}

} // namespace cv::nick
