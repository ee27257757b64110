// SPDX-License-Identifier: Apache-2.0
#include "binarize/features.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>
#include <utility>

#include "binarize/buffer.hpp"
#include "binarize/negative.hpp"
#include "binarize/region_layers.hpp"

namespace cv::nick {
namespace {

using model::Cell;

constexpr int ONE = 1 << model::VALUE_BITS, WHITE = 255 * ONE;

/// The binary logarithm, with straight lines between the powers of two. The float holds `value` exactly.
int lg(int value)
{
    constexpr int MANTISSA_BITS = 23, EXPONENT_BIAS = 127;
    const auto number = static_cast<float>(value);
    int bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return (bits >> (MANTISSA_BITS - model::VALUE_BITS)) - (EXPONENT_BIAS + model::VALUE_BITS) * ONE;
}

int rootOf(int64 square)
{
    return static_cast<int>(std::sqrt(static_cast<double>(square)));
}

Cell inverted(Cell cell)
{
    cell.mean = WHITE - cell.mean;
    cell.low = WHITE - std::exchange(cell.high, WHITE - cell.low);
    return cell;
}

/// Calls `visit` for the 3 x 3 cells around one. Those at the border repeat beyond it.
template <class Visit>
void forNeighbours(const CellGrid& grid, int x, int y, const Visit& visit)
{
    for (const int row : {std::max(y - 1, 0), y, std::min(y + 1, grid.size.height - 1)})
    {
        for (const int column : {std::max(x - 1, 0), x, std::min(x + 1, grid.size.width - 1)})
            visit(grid.at(column, row));
    }
}

/// A weighted mean that becomes the plain mean where all weights are 0.
struct Mean
{
    void add(uint64 value, uint64 weight)
    {
        weighted += value * weight;
        weights += weight;
        plain += value;
    }

    void merge(const Mean& other)
    {
        weighted += other.weighted;
        weights += other.weights;
        plain += other.plain;
    }

    int of(size_t count) const { return static_cast<int>((weighted + plain / count) / (weights + 1)); }

    uint64 weighted = 0, weights = 0, plain = 0;
};

/// Collects the Marks of one polarity.
struct MarkSums
{
    /// `ground` is the least mean around the cell. So a step, as at a frame, is no mark. Returns the mark's contrast in
    /// whole grey levels.
    int add(const Cell& cell, int ground, int leastHigh, bool isOnRim)
    {
        const int contrast = std::max(ground - cell.low, 0) / ONE, weight = contrast * contrast * contrast;
        ink.add(cell.low, weight);
        paper.add(cell.high, weight);
        evidence.add(cell, ground, leastHigh, isOnRim);
        counts[cell.mean / ONE]++;
        return contrast;
    }

    void merge(const MarkSums& other)
    {
        ink.merge(other.ink);
        paper.merge(other.paper);
        evidence.merge(other.evidence);
        std::transform(counts.begin(), counts.end(), other.counts.begin(), counts.begin(), std::plus());
    }

    Marks marks(size_t count) const
    {
        constexpr int LIGHTEST_PART = 20; // one in this many cells
        int white = 255;
        for (size_t lighter = counts[white]; lighter <= count / LIGHTEST_PART;)
            lighter += counts[--white];
        return {ink.of(count), paper.of(count), white * ONE};
    }

    Mean ink, paper;
    InkEvidence evidence;
    std::array<size_t, 256> counts{};
};

/// Collects the Tones of a page, or of some of its rows. All sums are integers, so their order does not matter.
struct ToneSums
{
    void add(const CellGrid& grid, int x, int y)
    {
        int leastMean = WHITE, mostMean = 0, leastHigh = WHITE, mostLow = 0;
        forNeighbours(grid, x, y, [&](const Cell& other) {
            leastMean = std::min(leastMean, other.mean);
            mostMean = std::max(mostMean, other.mean);
            leastHigh = std::min(leastHigh, other.high);
            mostLow = std::max(mostLow, other.low);
        });
        const Cell& cell = grid.at(x, y);
        const bool isOnRim = x == 0 || y == 0 || x == grid.size.width - 1 || y == grid.size.height - 1;
        const int mark = std::max(dark.add(cell, leastMean, leastHigh, isOnRim),
                                  light.add(inverted(cell), WHITE - mostMean, WHITE - mostLow, isOnRim));
        const int weight = mark * mark * mark;
        contrast.add(mark * ONE, weight);
        clutter.add(mark * ONE, mark);
        extent.add(cell.high - cell.low, weight);
        step.add(cell.step, weight);
        midGrey |= cell.mid_grey;
    }

    void merge(const ToneSums& other)
    {
        dark.merge(other.dark);
        light.merge(other.light);
        contrast.merge(other.contrast);
        clutter.merge(other.clutter);
        extent.merge(other.extent);
        step.merge(other.step);
        midGrey |= other.midGrey;
    }

    MarkSums dark, light;
    Mean contrast, clutter, extent, step;
    int midGrey = 0;
};

} // namespace

Tones tonesOf(const CellGrid& grid)
{
    ToneSums all;
    std::mutex mutex;
    forEachStripeOfCells(grid.size, [&](Range rows) {
        ToneSums own;
        for (int y = rows.start; y < rows.end; y++)
        {
            for (int x = 0; x < grid.size.width; x++)
                own.add(grid, x, y);
        }
        const std::lock_guard lock(mutex);
        all.merge(own);
    });
    const auto& [dark, light, contrast, clutter, extent, step, midGrey] = all;
    const size_t count = areaOf(grid.size);
    Tones tones{};
    tones.isBlackAndWhite = midGrey == 0;
    tones.isNegative = isNegative(dark.evidence, light.evidence);
    tones.marks = {dark.marks(count), light.marks(count)};
    tones.contrast = contrast.of(count) + 2 * ONE;
    tones.clutter = clutter.of(count) + 2 * ONE;
    tones.edgeWidth = (extent.of(count) + ONE) * ONE / (step.of(count) + ONE);
    return tones;
}

Describer::Describer(const CellGrid& grid, const Tones& tones, bool isInverted)
    : grid_(grid), tones_(tones), isInverted_(isInverted)
{}

Surroundings Describer::surroundingsOf(int x, int y) const
{
    // The deviation counts as at least 15% of the page's contrast and 2.1 grey levels, so that grain stays small.
    constexpr int64 LEAST = 21 * ONE / 10 + 1;
    const int64 ofContrast = tones_.contrast * 15 / 100;
    Surroundings around{0, 0, WHITE, 0, WHITE, 0};
    int64 sum = 0, squares = 0, variances = 0;
    forNeighbours(grid_, x, y, [&](const Cell& cell) {
        const Cell other = isInverted_ ? inverted(cell) : cell;
        sum += other.mean;
        squares += int64{other.mean} * other.mean;
        variances += other.variance;
        around.leastMean = std::min(around.leastMean, other.mean);
        around.mostMean = std::max(around.mostMean, other.mean);
        around.leastHigh = std::min(around.leastHigh, other.high);
        around.mostLow = std::max(around.mostLow, other.low);
    });
    around.mean = static_cast<int>(sum) / 9;
    around.deviation =
        rootOf((9 * (squares + ONE * variances) - sum * sum) / 81 + ofContrast * ofContrast + LEAST * LEAST);
    return around;
}

Surroundings Describer::describe(int x, int y, short* features, short* extras) const
{
    const Surroundings around = surroundingsOf(x, y);
    const Cell own = isInverted_ ? inverted(grid_.at(x, y)) : grid_.at(x, y);
    const Marks& marks = tones_.marks[isInverted_ ? 1 : 0];
    const int extent = own.high - own.low, lgExtent = lg(extent + ONE), lgContrast = lg(tones_.contrast);
    const int lgSpread = lg(rootOf(int64{own.variance} * ONE) + ONE / 2);
    const int dark = std::max(around.leastMean - own.low, 0), light = std::max(own.high - around.mostMean, 0);
    const auto lightness = [](int grey) { return 2 * lg(grey + 16 * ONE); };
    const auto inContrasts = [&](int greys) { return greys * ONE / tones_.contrast; };
    const auto inExtents = [&](int greys) { return greys * ONE / (extent + 2 * ONE); };
    const auto write = [](std::initializer_list<int> values, short* dst) {
        for (const int value : values)
            *dst++ = static_cast<short>(std::clamp<int>(value, -model::MAX_FEATURE, model::MAX_FEATURE));
    };
    write({lightness(own.mean) - lightness(marks.paper), inContrasts(own.low - marks.ink),
           inContrasts(2 * (own.high - marks.paper)), own.mean / 64 - 2 * ONE, (lgExtent - lgContrast) / 2,
           lg(own.step + ONE) - lgExtent, (lg(own.grain + ONE / 2) - lgContrast + 5 * ONE) / 2,
           lg(around.deviation) - lgContrast + 2 * ONE, lgContrast - 6 * ONE, 2 * lg(tones_.edgeWidth) - ONE,
           2 * (lg(tones_.clutter) - lgContrast) + ONE, (around.mean - marks.ink) * (ONE / 4) / around.deviation,
           inExtents(2 * (2 * own.mean - own.low - own.high)), 2 * (lgSpread - lgExtent + 2 * ONE),
           lg(own.slope + ONE / 2) - lgSpread, ONE},
          features);
    write({(lg(dark + ONE) - lgContrast) / 2 + ONE, (lg(light + ONE) - lgContrast) / 2 + ONE, inExtents(3 * dark),
           inExtents(3 * light), (own.mean - around.mean) * ONE / around.deviation,
           lightness(around.leastHigh) - lightness(marks.paper), inContrasts(around.mostLow - marks.ink),
           lightness(around.mostMean) - lightness(around.leastMean)},
          extras);
    return around;
}

} // namespace cv::nick
