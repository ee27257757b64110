// SPDX-License-Identifier: Apache-2.0
// What the walker yields for a block of pixels, and how that becomes the WindowSums of a rule.
#pragma once

#include "simd/words.simd.hpp"
#include "threshold/blocks.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

using Real = Floats;
#define FUNCTION CV_ALWAYS_INLINE
#include "opencl/spread.cl"
#undef FUNCTION

/// The sums s and q of the windows of the block that starts at `x`, by phase.
struct BlockWindows
{
    v_int32 wrappedS[PHASES]; ///< their lowest 32 bits
    v_int32 wrappedQ[PHASES];
    int x;
    v_float32 s[PHASES]; ///< rounded
    v_float32 q[PHASES];
};

enum SumKind
{
    NARROW, ///< of 8-bit pixels, in a narrow row: the wrapped sums are whole, and the only ones
    WIDE,   ///< of other 8-bit pixels
    BITS_16 ///< of 16-bit pixels
};

/// The number of pixels in some windows.
struct Area
{
    explicit Area(const Floats& pixels) : n(pixels), whole(truncated(n)), inverse(reciprocal(n)) {}

    Floats n;
    Ints whole;
    Floats inverse;
};

/// For the pixels `p` of one phase. opencl/window.cl rounds the same operations.
template <SumKind Kind, bool CentreOnPixel>
CV_ALWAYS_INLINE WindowSums<Floats> windowSums(const BlockWindows& block, int phase, const Ints& p, const Area& area)
{
    Floats s = Kind == NARROW ? to_float(block.wrappedS[phase]) : block.s[phase];
    Floats q = Kind == NARROW ? to_float(block.wrappedQ[phase]) : block.q[phase];
    Ints centre = CentreOnPixel ? p : nearest_level(s, area.inverse);
    Ints scaledCentre = Kind == NARROW ? shortProduct(centre, area.whole) : centre * area.whole;
    Centred centred = centre_sums(centre, scaledCentre, block.wrappedS[phase], block.wrappedQ[phase]);
    Floats centredExcess = to_float(centred.excess);
    Floats centredQ =
        Kind == NARROW ? to_float(centred.q) : unwrapped(centred.q, q + to_float(centre) * (centredExcess - s));
    // In a narrow row p * n needs no rounding, so all three give the same.
    Floats excess = CentreOnPixel    ? centredExcess
                    : Kind == NARROW ? mulSub(to_float(p), area.n, s)
                                     : to_float(p) * area.n - s;
    return {area.n, s, q, excess, spread_of(area.n, centredExcess, centredQ), area.inverse * area.inverse, s * s};
}

/// The areas of the windows of one row.
class RowAreas
{
public:
    explicit RowAreas(const RowWindows& row)
        : inside_(static_cast<float>(row.rowCount * (2 * row.radius + 1))), rows_(static_cast<float>(row.rowCount)),
          counts_(row.columnCounts), planeStep_(row.columns.planeStep), firstInside_(row.radius),
          lastInside_(row.columns.width - row.radius - BYTE_LANES)
    {}

    /// Lanes beyond the row have no pixels.
    Area at(unsigned x, int phase) const { return Area(rows_ * vx_load(counts_ + phase * planeStep_ + x / PHASES)); }

    /// Calls `visit(block, areaOf)` for each block, where `areaOf(phase)` gives an Area. Away from the left and right
    /// edges that is a constant.
    template <class Visit>
    CV_ALWAYS_INLINE void forEach(const BlockWindows* block, const BlockWindows* end, const Visit& visit) const
    {
        while (block != end)
        {
            if (block->x < firstInside_ || block->x > lastInside_)
            {
                visit(*block, [&](int phase) { return at(block->x, phase); });
                block++;
                continue;
            }
            const BlockWindows* stop = end;
            while (stop[-1].x > lastInside_)
                stop--;
            for (Area area = inside_; block != stop; block++)
                visit(*block, [&](int /*phase*/) { return area; });
        }
    }

private:
    Area inside_;
    Floats rows_;
    const float* counts_;
    std::ptrdiff_t planeStep_;
    int firstInside_;
    int lastInside_;
};

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
