// SPDX-License-Identifier: Apache-2.0
// Decides nearly all pixels of a row from estimates of their windows, in 16-bit lanes and with bounds on every error.
#pragma once

#include "threshold/blocks.simd.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// For every second pixel of a block. Both are at most the true values.
struct Estimates
{
    v_uint16 mean, square;
};

/// Calls `visit(x, even, odd, isWhole)` with the Estimates of each block. Only the last may not be whole.
template <class Visit>
CV_ALWAYS_INLINE void forEachEstimate(const RowWindows& row, const Screening& screening, const Visit& visit)
{
    const std::ptrdiff_t width = row.columns.width, radius = row.radius, step = screening.estimating.planeStep;
    const WindowEdges edges(row.radius, step);
    const std::int32_t* totals = screening.estimating.totals;
    const std::uint32_t* const stretch = screening.stretch;
    std::ptrdiff_t x = 0;
    const auto next = [&](bool isClipped, bool isWhole) {
        v_uint32 phases[PHASES] = {
            v_reinterpret_as_u32(edges.change<0>(totals)), v_reinterpret_as_u32(edges.change<1>(totals)),
            v_reinterpret_as_u32(edges.change<2>(totals)), v_reinterpret_as_u32(edges.change<3>(totals))};
        for (int phase = 0; isClipped && phase < PHASES; phase++)
        {
            const v_uint16 both = v_reinterpret_as_u16(phases[phase]),
                           share = v_reinterpret_as_u16(vx_load(stretch + phase * step + x / PHASES));
            phases[phase] = v_reinterpret_as_u32(v_add(both, v_mul_hi(both, share)));
        }
        Estimates even, odd;
        transposeHalves(phases[0], phases[2], even.mean, even.square);
        transposeHalves(phases[1], phases[3], odd.mean, odd.square);
        visit(x, even, odd, isWhole);
        totals += WORD_LANES;
    };
    while (x < width)
    {
        next(true, x + BYTE_LANES <= width);
        for (x += BYTE_LANES; x >= radius && x + BYTE_LANES + radius <= width; x += BYTE_LANES)
            next(false, true);
    }
}

/// At least the variance. Additions and subtractions of these lanes saturate.
inline v_uint16 varianceAtMost(const Estimates& window, const v_uint16& squareError)
{
    return v_sub(v_add(window.square, squareError), v_mul_hi(window.mean, window.mean));
}

/// Each is above 0 where it is certain.
struct Verdict
{
    v_uint16 isBeyond, isWithin;
};

/// NICK's ink lies beyond its reach below the mean. The paper of a rule that `HasRange` lies beyond it above the base.
template <bool HasRange>
class Bracket
{
public:
    explicit Bracket(const Screening& given)
        : meanGain_(vx_setall_u16(given.meanGain)), baseOffset_(vx_setall_u16(given.baseOffset)),
          darkest_(vx_setall_u16(given.darkest)), distanceGain_(vx_setall_u16(given.distanceGain)),
          above_(vx_setall_u16(given.distanceAbove)), below_(vx_setall_u16(given.distanceBelow)),
          squareError_(vx_setall_u16(given.squareError)), varianceError_(vx_setall_u16(given.varianceError)),
          gain_(vx_setall_u16(given.reachGain)), reachError_(vx_setall_u16(given.reachError))
    {}

    Verdict operator()(const v_uint16& pixel, const Estimates& window) const
    {
        if constexpr (!HasRange)
        {
            const v_uint16 distance = v_sub(window.mean, pixel), reach = v_mul_hi(window.square, gain_);
            return compare(distance, v_add(distance, above_), reach, reach);
        }
        const v_uint16 base = v_add(v_mul_hi(window.mean, meanGain_), baseOffset_);
        const v_uint16 slope = v_mul_hi(v_sub(window.mean, darkest_), gain_), slope2 = v_mul_hi(slope, slope);
        const v_uint16 variance = varianceAtMost(window, squareError_);
        const v_uint16 distance = v_mul_hi(v_sub(pixel, base), distanceGain_);
        const Verdict verdict = compare(v_sub(distance, below_), v_add(distance, above_),
                                        v_mul_hi(v_sub(variance, varianceError_), slope2), v_mul_hi(variance, slope2));
        return {verdict.isBeyond, v_or(verdict.isWithin, v_sub(v_sub(base, pixel), above_))};
    }

private:
    /// Takes the bounds of the distance, and of the square of the reach.
    Verdict compare(const v_uint16& least, const v_uint16& most, const v_uint16& lowReach,
                    const v_uint16& highReach) const
    {

        return {v_sub(v_mul_hi(least, least), v_add(highReach, reachError_)), v_sub(lowReach, v_mul_hi(most, most))};
    }

    v_uint16 meanGain_, baseOffset_, darkest_, distanceGain_, above_, below_, squareError_, varianceError_, gain_,
        reachError_;
};

inline void splitPixels(const v_uint8& block, v_uint16& even, v_uint16& odd)
{
    even = v_shl<8>(v_reinterpret_as_u16(block));
    odd = v_and(v_reinterpret_as_u16(block), vx_setall_u16(0xff00));
}

inline void splitPixels(const Block16& block, v_uint16& even, v_uint16& odd)
{
    transposeHalves(v_reinterpret_as_u32(block.halves[0]), v_reinterpret_as_u32(block.halves[1]), even, odd);
}

/// A byte for each pixel: 1 where its lane is above 0.
inline v_uint8 flagsOf(const v_uint16& even, const v_uint16& odd)
{
    const v_uint16 one = vx_setall_u16(1);
    return v_reinterpret_as_u8(v_or(v_min(even, one), v_shl<8>(v_min(odd, one))));
}

/// Lists the blocks that have a bit set, up to `end`. A branch on that could not be predicted.
inline void listBlocks(Doubts& doubts, const std::uint64_t* end)
{
    int* next = doubts.blocks;
    int x = 0;
    for (const std::uint64_t* bits = doubts.bits; bits != end; bits++, x += BYTE_LANES)
    {
        *next = x;
        next += *bits != 0 ? 1 : 0;
    }
    doubts.blockCount = static_cast<int>(next - doubts.blocks);
    doubts.pixelCount = 0;
}

/// Lists the pixels of the blocks that have few, in the place of those blocks.
inline void listPixels(Doubts& doubts)
{
    int *pixel = doubts.pixels, *block = doubts.blocks;
    const std::uint64_t* const allBits = doubts.bits;
    for (const int *start = block, *end = block + doubts.blockCount; start != end; start++)
    {
        const int x = *start;
        std::uint64_t bits = allBits[static_cast<unsigned>(x) / BYTE_LANES];
        int count = 0;
        for (int i = 0; i < Doubts::MOST_PIXELS; i++, bits &= bits - 1)
        {
            pixel[i] = x + lowestBit(bits | 1ULL << 63) / BITS_PER_BYTE_LANE;
            count += bits != 0 ? 1 : 0;
        }
        *block = x;
        block += bits != 0 ? 1 : 0;
        pixel += bits != 0 ? 0 : count;
    }
    doubts.pixelCount = static_cast<int>(pixel - doubts.pixels);
    doubts.blockCount = static_cast<int>(block - doubts.blocks);
}

template <class Pixel, bool HasRange>
NICK_FLATTEN void screen(const RowWindows& row, const Screening& screening, bool invert, uchar* dst, Doubts& doubts)
{
    const Bracket<HasRange> bracket(screening);
    const v_uint8 flip = vx_setall_u8(invert == HasRange ? 255 : 0), zero = vx_setzero_u8();
    const auto* const centre = reinterpret_cast<const Pixel*>(row.centre);

    const uchar* const ahead = row.ahead;
    const size_t aheadBytes = row.aheadBytes;
    const int width = row.columns.width;
    std::uint64_t* open = doubts.bits;
    forEachEstimate(row, screening, [&](std::ptrdiff_t x, const Estimates& even, const Estimates& odd, bool isWhole) {
        for (size_t line = 0; line < aheadBytes * BYTE_LANES; line += 64)
            prefetch(ahead + x * aheadBytes + line);
        v_uint16 evenPixels, oddPixels;
        splitPixels(isWhole ? loadBlock(centre + x) : loadBlock(Tail(centre, width).pixels), evenPixels, oddPixels);
        const Verdict a = bracket(evenPixels, even), b = bracket(oddPixels, odd);
        const v_uint8 isBeyond = flagsOf(a.isBeyond, b.isBeyond), result = v_xor(v_sub_wrap(zero, isBeyond), flip);
        v_uint8 sure = v_or(isBeyond, flagsOf(a.isWithin, b.isWithin));
        if (isWhole)
            v_store(dst + x, result);
        else
        {
            storeTail(dst + x, width - static_cast<int>(x), result);
            sure = v_or(sure, onesFrom(width - static_cast<int>(x)));
        }
        *open++ = zeroBytes(sure);
    });
    listBlocks(doubts, open);
    listPixels(doubts);
}

NICK_FLATTEN inline void findContenders(const RowWindows& row, const Screening& screening, std::uint16_t variance,
                                        Doubts& doubts)
{
    const v_uint16 squareError = vx_setall_u16(screening.squareError), known = vx_setall_u16(variance);
    std::uint64_t* open = doubts.bits;
    forEachEstimate(
        row, screening, [&](std::ptrdiff_t /*x*/, const Estimates& even, const Estimates& odd, bool /*isWhole*/) {
            const v_uint16 most = v_max(varianceAtMost(even, squareError), varianceAtMost(odd, squareError));
            *open++ = v_check_any(v_gt(most, known)) ? 1 : 0;
        });
    listBlocks(doubts, open);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
