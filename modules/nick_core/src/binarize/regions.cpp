// SPDX-License-Identifier: Apache-2.0
#include "binarize/regions.hpp"

#include <algorithm>
#include <climits>

#include "binarize/ink_rows.hpp"
#include "opencv2/nick/stages.hpp"
#include "simd/stripes.hpp"

namespace cv::nick {
namespace {

using namespace model;

enum Opinion
{
    OF_LIGHT_TEXT,
    OF_SOLID_INK,
    OF_PICTURE,
    OF_INK,
    OPINION_COUNT
};

constexpr int PLANES = 3, ONE = 1 << VALUE_BITS;
/// A cell is plain paper if the log-odds of both ink and a picture are below this.
constexpr int PLAIN = -9 * LOGIT / 2;
/// What the largest `moreInk` adds to the log-odds of ink.
constexpr int MOST_BIAS = 3 * LOGIT;

/// CHANNELS values for each cell, with a border of zeros.
class Plane
{
public:
    static size_t sizeFor(Size cells) { return areaOf(cells + Size(2, 2)) * CHANNELS; }

    Plane(short* memory, Size cells) : memory_(memory), step_((cells.width + std::ptrdiff_t{2}) * CHANNELS)
    {
        std::fill_n(at(-1, -1), step_ + CHANNELS, 0);
        for (int y = 0; y < cells.height; y++)
            std::fill_n(at(cells.width, y), 2 * CHANNELS, 0);
        std::fill_n(at(-1, cells.height), step_, 0);
    }

    short* at(int x, int y) const { return memory_ + (y + 1) * step_ + (x + std::ptrdiff_t{1}) * CHANNELS; }
    std::ptrdiff_t step() const { return step_; }

private:
    short* memory_;
    std::ptrdiff_t step_;
};

/// Calls `body` for each row of cells, from several threads.
template <class Body>
void forEachLine(Size cells, const Body& body)
{
    // A pass over a cell costs about as much as a threshold of this many pixels.
    constexpr int PIXELS = 128;
    forEachStripe(Size(std::min(cells.width, INT_MAX / PIXELS) * PIXELS, cells.height), 0, [&](Range lines) {
        for (int line = lines.start; line < lines.end; line++)
            body(line);
    });
}

/// The layer FIRST also takes the extras, which it finds in `to`.
void convolveRow(int layer, const Plane& from, const Plane& to, int y, int width)
{
    const auto row = [&](int dy) { return Inputs{from.at(-1, y + dy), 3 * CHANNELS, CHANNELS}; };
    const std::array parts{row(-1), row(0), row(1), Inputs{to.at(0, y), EXTRAS, CHANNELS}};
    inkRowOperations().layer(layer, parts.data(), layer == FIRST ? 4 : 3, {to.at(0, y), width});
}

/// Changes `planes[0]`, along its rows or along its columns. The other planes are scratch.
void sweep(int layer, const std::array<Plane, PLANES>& planes, Size cells, bool alongRows)
{
    const InkRowOperations& run = inkRowOperations();
    const Size lines = alongRows ? cells : Size(cells.height, cells.width);
    const std::ptrdiff_t step = alongRows ? std::ptrdiff_t{CHANNELS} : planes[0].step();
    forEachLine(lines, [&](int line) {
        const auto start = [&](int plane) { return alongRows ? planes[plane].at(0, line) : planes[plane].at(line, 0); };
        const std::array<Inputs, 2> parts{{{start(0), CHANNELS, step}, {start(2), CHANNELS, step}}};
        run.layer(layer, parts.data(), 1, {start(1), lines.width, step, -MAX_VALUE});
        run.carry(start(1), {start(2), lines.width, step});
        run.layer(layer + OF_1X1, parts.data(), 2, {start(0), lines.width, step});
    });
}

/// A run of cells in a row that lean towards light text is inverted as a whole, or not at all. Otherwise a line on a
/// narrow bar would change its colour from letter to letter.
void settlePolarity(short* opinions, Window* windows, int width)
{
    // To invert dark text by mistake would destroy it, so the run's mean log-odds must exceed the first value. The
    // pixel network then expects those of a cell to be above the second value exactly if it is inverted.
    constexpr short AGREED = 2 * LOGIT, SURE = LOGIT;
    const auto light = [=](std::ptrdiff_t x) -> short& { return opinions[x * CHANNELS + OF_LIGHT_TEXT]; };
    for (int x = 0; x < width; x++)
    {
        int64 excess = 0;
        int end = x;
        for (; end < width && light(end) > 0; end++)
            excess += light(end) - AGREED;
        for (; x < end; x++)
        {
            light(x) = excess > 0 ? std::max<short>(light(x), SURE + 1) : std::min(light(x), SURE);
            windows[x].sign = excess > 0 ? -1 : 1;
        }
    }
}

/// Smooth or lettered parts of a large photograph would pass for a shadow or a panel, and come out white. So in a
/// stretch of cells without paper, what lies between cells of a picture belongs to it. If those are many, the picture
/// also reaches to the paper on either side.
void closePictures(const Plane& opinions, const CellGrid& grid, const Tones& tones, bool isInverted, bool alongRows)
{
    constexpr short SURE = 6 * LOGIT;
    // A stretch needs this many cells that are fairly surely a picture. More than one in MANY_PART is many.
    constexpr int FEWEST = 3, MANY_PART = 4;
    const int darkestPaper = tones.marks[isInverted ? 1 : 0].paper - tones.contrast / 8;
    const Size lines = alongRows ? grid.size : Size(grid.size.height, grid.size.width);
    forEachLine(lines, [&](int line) {
        const auto opinionsAt = [&](int i) { return alongRows ? opinions.at(i, line) : opinions.at(line, i); };
        const auto hasPaper = [&](int i) {
            const Cell& cell = alongRows ? grid.at(i, line) : grid.at(line, i);
            const short* const own = opinionsAt(i);
            // Paper in the shade shows by its dark text.
            return (isInverted ? 255 * ONE - cell.low : cell.high) > darkestPaper ||
                   (own[OF_INK] > 0 && std::max({own[OF_LIGHT_TEXT], own[OF_SOLID_INK], own[OF_PICTURE]}) < -SURE / 2);
        };
        for (int start = 0, end = 0; start < lines.width; start = ++end)
        {
            Range picture;
            int count = 0, sure = 0;
            for (; end < lines.width && (opinionsAt(end)[OF_PICTURE] > 0 || !hasPaper(end)); end++)
            {
                if (opinionsAt(end)[OF_PICTURE] > 0)
                    picture = Range(count++ == 0 ? end : picture.start, end + 1);
                sure += opinionsAt(end)[OF_PICTURE] > SURE / 4 ? 1 : 0;
            }
            if (count > (end - start) / MANY_PART)
                picture = Range(start > 0 ? start : picture.start, end < lines.width ? end : picture.end);
            for (int i = picture.start; sure >= FEWEST && i < picture.end; i++)
            {
                std::fill_n(opinionsAt(i), OPINION_COUNT, -SURE);
                opinionsAt(i)[OF_PICTURE] = SURE;
            }
        }
    });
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

/// The marks of a page that is mostly a photograph do not tell whether it is a negative.
bool isMostlyPicture(const Window* windows, Size size)
{
    const auto cellsWith = [&](Opinion opinion) {
        return std::count_if(windows, windows + areaOf(size), [=](const Window& window) {
            return window.context[CHANNELS - OPINION_COUNT + opinion] > 0;
        });
    };
    return cellsWith(OF_PICTURE) > cellsWith(OF_INK);
}

Look lookOf(const Tones& tones, int bias, bool isInverted, bool invertsPictures)
{
    // A picture on a page that is darker than this is not brightened further.
    constexpr int DARKEST_WHITE = 64;
    return {isInverted ? 255 : 0, bias, invertsPictures ? 255 : 0,
            std::max(tones.marks[invertsPictures ? 1 : 0].white / ONE, DARKEST_WHITE)};
}

} // namespace

void RegionNetwork::reserve(Size cells)
{
    values_.hold(PLANES * Plane::sizeFor(cells));
    windows_.hold(areaOf(cells));
}

Regions RegionNetwork::run(const CellGrid& grid, const Tones& tones, const InkOptions& options)
{
    const Size size = grid.size;
    reserve(size);
    const auto memory = [&](int i) { return values_.data() + i * Plane::sizeFor(size); };
    const std::array<Plane, PLANES> planes{{{memory(0), size}, {memory(1), size}, {memory(2), size}}};
    const auto windows = [&](int y) { return windows_.data() + areaOf({size.width, y}); };
    const bool isFound = options.polarity == POLARITY_AUTO;
    const bool isInverted = isFound ? tones.isNegative : options.polarity == POLARITY_LIGHT_ON_DARK;
    const Describer usual(grid, tones, isInverted), opposite(grid, tones, !isInverted);
    const int bias = cvRound(options.moreInk * MOST_BIAS);

    forEachLine(size, [&](int y) {
        for (int x = 0; x < size.width; x++)
        {
            const Surroundings around = usual.describe(x, y, planes[0].at(x, y), planes[1].at(x, y));
            Window& window = windows(y)[x];
            window.mean = static_cast<short>(around.mean / 2);
            window.gain = static_cast<short>((ONE << 16) / around.deviation);
            window.sign = 1;
            std::copy_n(planes[0].at(x, y), CHANNELS, window.context);
        }
    });
    forEachLine(size, [&](int y) { convolveRow(FIRST, planes[0], planes[1], y, size.width); });
    forEachLine(size, [&](int y) { convolveRow(SECOND, planes[1], planes[0], y, size.width); });
    for (int layer = SWEEPS, count = 0; layer != LAST; layer += OF_SWEEP, count++)
        sweep(layer, planes, size, count % 2 == 0);
    forEachLine(size, [&](int y) {
        convolveRow(LAST, planes[0], planes[1], y, size.width);
        const Inputs last{planes[1].at(0, y), CHANNELS, CHANNELS};
        inkRowOperations().layer(OPINIONS, &last, 1, {planes[1].at(0, y), size.width, CHANNELS, -MAX_VALUE});
    });
    for (const bool alongRows : {true, false})
        closePictures(planes[1], grid, tones, isInverted, alongRows);
    forEachLine(size, [&](int y) {
        if (isFound)
            settlePolarity(planes[1].at(0, y), windows(y), size.width);
        for (int x = 0; x < size.width; x++)
        {
            short* const opinions = planes[1].at(x, y);
            Window& window = windows(y)[x];
            if (!isFound)
                opinions[OF_LIGHT_TEXT] = -MAX_VALUE;
            if (window.sign < 0)
                opposite.describe(x, y, window.context, planes[2].at(x, y));
            window.run = std::max<int>(opinions[OF_INK] + bias, opinions[OF_PICTURE]) >= PLAIN ? 1 : -1;
            std::transform(opinions, opinions + OPINION_COUNT, window.context + CHANNELS - OPINION_COUNT,
                           [](short opinion) { return std::clamp<short>(opinion, -2 * ONE, 2 * ONE); });
        }
        countRuns(windows(y), size.width);
    });
    const bool invertsPictures = isInverted && !(isFound && isMostlyPicture(windows(0), size));
    Look look = lookOf(tones, bias, isInverted, invertsPictures);
    look.white = options.marksOnly ? 0 : look.white;
    return {size, windows(0), look};
}

Mat1b Regions::flags() const
{
    Mat1b result(size);
    std::transform(windows, windows + areaOf(size), result[0], [&](const Window& window) {
        const bool isLight = (window.sign < 0) != (look.flip != 0);
        const bool isPicture = window.context[CHANNELS - OPINION_COUNT + OF_PICTURE] > 0;
        return static_cast<uchar>((isLight ? CELL_LIGHT_TEXT : CELL_DARK_TEXT) | (isPicture ? CELL_PICTURE : 0));
    });
    return result;
}

} // namespace cv::nick
