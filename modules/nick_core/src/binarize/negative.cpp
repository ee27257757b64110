// SPDX-License-Identifier: Apache-2.0
#include "binarize/negative.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::nick {
namespace {

constexpr int ONE = 1 << model::VALUE_BITS, INPUTS = 10;

struct Unit
{
    int bias;
    std::array<int, INPUTS> weights;
    int say; ///< its weight in the output
};

constexpr Unit UNITS[] = {
#include "binarize/negative.inc"
};

} // namespace

void InkEvidence::add(const model::Cell& cell, int leastMean, int leastHigh, bool isOnRim)
{
    const auto cubeBelow = [&](int ground) {
        const int64 contrast = std::max(ground - cell.low, 0) / ONE;
        return contrast * contrast * contrast;
    };
    const int64 weight = cubeBelow(cell.high);
    sums_[EXTENTS] += weight;
    sums_[THIN] += cubeBelow(leastMean);
    sums_[OWN] += cubeBelow(cell.mean);
    sums_[BROAD] += cubeBelow(leastHigh);
    sums_[LOWS] += weight * (cell.low / ONE);
    sums_[HIGHS] += weight * (cell.high / ONE);
    sums_[GREYS] += cell.mean;
    sums_[CELLS]++;
    sums_[RIM_GREYS] += isOnRim ? cell.mean : 0;
    sums_[RIM_CELLS] += isOnRim ? 1 : 0;
}

void InkEvidence::merge(const InkEvidence& other)
{
    std::transform(sums_.begin(), sums_.end(), other.sums_.begin(), sums_.begin(), std::plus());
}

int64 InkEvidence::scoreAgainst(const InkEvidence& other) const
{
    // Division and the square root round alike on every processor.
    const auto share = [](const InkEvidence& side, Sum sum) {
        const double part = static_cast<double>(side.sums_[sum]) / static_cast<double>(side.sums_[EXTENTS] + 1);
        return static_cast<int64>(ONE * std::sqrt(part));
    };
    const int64 grey = sums_[GREYS] / sums_[CELLS], rim = sums_[RIM_GREYS] / sums_[RIM_CELLS];
    const int64 edges = std::max<int64>(sums_[EXTENTS], 1), low = sums_[LOWS] / edges * ONE,
                high = sums_[HIGHS] / edges * ONE;
    const auto aboveEdges = [&](int64 level) {
        const int64 above = sums_[EXTENTS] > 0 ? (level - (low + high) / 2) * ONE / (high - low + ONE) : 0;
        return std::clamp<int64>(above, -ONE, ONE);
    };
    const std::array<int64, INPUTS> inputs{share(*this, THIN),  share(*this, OWN),
                                           share(*this, BROAD), share(other, THIN),
                                           share(other, OWN),   share(other, BROAD),
                                           grey / 255,          aboveEdges(grey),
                                           aboveEdges(rim),     sums_[RIM_CELLS] * ONE / sums_[CELLS]};
    int64 score = 0;
    for (const Unit& unit : UNITS)
    {
        const int64 value =
            std::inner_product(inputs.begin(), inputs.end(), unit.weights.begin(), int64{unit.bias} * ONE);
        score += std::max<int64>(value, 0) * unit.say;
    }
    return score;
}

bool isNegative(const InkEvidence& dark, const InkEvidence& light)
{
    // The network gives the log-odds for images of which half are negatives. Far fewer are, so it needs 4 to 1.
    constexpr int64 RARITY = int64{ONE} * ONE * ONE * 14 / 10;
    return light.scoreAgainst(dark) - dark.scoreAgainst(light) > RARITY;
}

} // namespace cv::nick
