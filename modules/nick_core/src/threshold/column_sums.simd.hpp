// SPDX-License-Identifier: Apache-2.0
// Moves the column sums down by a row.
#pragma once

#include "threshold/blocks.simd.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// The new sums of a block, by phase. Of 16-bit pixels, `squares` has the upper halves. Packed sums take two phases.
struct BlockColumns
{
    v_int32 sums[PHASES], squares[PHASES];
};

inline v_int32 stored(std::int32_t* place, const v_int32& total)
{
    v_store_aligned(place, total);
    return total;
}

inline v_int32 accumulate(std::int32_t* total, const v_int32& change)
{
    return stored(total, v_add(vx_load_aligned(total), change));
}

/// Adds the squares of bytes as in^2 - out^2 = (in - out)(in + out). `planes` is the block's place in the first plane.
template <bool Packed>
inline BlockColumns slideBlock(const uchar* entering, const uchar* leaving, std::int32_t* planes, std::ptrdiff_t step)
{
    BlockColumns block;
    const auto slidePhases = [&](const v_int16& in, const v_int16& out, int phase) {
        const v_int16 difference = v_sub_wrap(in, out);
        const v_int16 total = v_add_wrap(in, out);
        std::int32_t *sums = planes + phase * step, *squares = sums + PHASES * step;
        if constexpr (Packed)
            block.sums[phase] =
                stored(sums, v_reinterpret_as_s32(v_add_wrap(v_reinterpret_as_s16(vx_load_aligned(sums)), difference)));
        else
        {
            block.sums[phase] = accumulate(sums, signedLowHalf(difference));
            block.sums[phase + 2] = accumulate(sums + 2 * step, highHalf(v_reinterpret_as_s32(difference)));
        }
#if CV_NEON
        // A dot product takes several instructions here, and a widening multiply-add one.
        const int32x4_t d = vreinterpretq_s32_s16(difference.val), t = vreinterpretq_s32_s16(total.val);
        block.squares[phase] = stored(squares, v_int32(vmlal_s16(vld1q_s32(squares), vmovn_s32(d), vmovn_s32(t))));
        block.squares[phase + 2] =
            stored(squares + 2 * step,
                   v_int32(vmlal_s16(vld1q_s32(squares + 2 * step), vshrn_n_s32(d, 16), vshrn_n_s32(t, 16))));
#else
        const v_int32 lowSquares = v_dotprod(difference, v_and(total, pairs(0xffff, 0)));
        block.squares[phase] = accumulate(squares, lowSquares);
        block.squares[phase + 2] = accumulate(squares + 2 * step, v_sub(v_dotprod(difference, total), lowSquares));
#endif
    };
    const v_uint8 in = vx_load(entering), out = vx_load(leaving);
    slidePhases(evenBytes(in), evenBytes(out), 0);
    slidePhases(oddBytes(in), oddBytes(out), 1);
    return block;
}

template <bool Packed>
inline BlockColumns slideBlock(const ushort* entering, const ushort* leaving, std::int32_t* planes, std::ptrdiff_t step)
{
    const auto add = [step](std::int32_t* phases, const v_uint16& in, const v_uint16& out, v_int32* totals) {
        const v_int32 high = v_sub(upperShorts(in), upperShorts(out));
        totals[0] =
            accumulate(phases, v_sub(v_sub(v_reinterpret_as_s32(in), v_reinterpret_as_s32(out)), v_shl<16>(high)));
        totals[1] = accumulate(phases + step, high);
    };
    const Block16 in = loadBlock(entering), out = loadBlock(leaving);
    BlockColumns block;
    for (int phase = 0; phase < PHASES; phase += 2, planes += 2 * step)
    {
        const v_uint16 a = in.halves[phase / 2], b = out.halves[phase / 2];
        v_int32 lowerHalves[2];
        add(planes, a, b, block.sums + phase);
        add(planes + PHASES * step, v_mul_wrap(a, a), v_mul_wrap(b, b), lowerHalves);
        add(planes + 2 * PHASES * step, v_mul_hi(a, a), v_mul_hi(b, b), block.squares + phase);
    }
    return block;
}

/// Makes the estimates of a row from its column sums, block by block.
template <class Pixel, bool Packed>
class Estimator
{
public:
    explicit Estimator(const Estimating& estimating)
        : totals_(estimating.totals), step_(estimating.planeStep), shift_(estimating.shift),
          gain_(vx_setall_u16(estimating.gain))
    {}

    void add(const BlockColumns& block)
    {
        const auto wordOf = [&](int phase) {
            v_uint32 sum = shiftedLeft(v_reinterpret_as_u32(block.sums[Packed ? phase % 2 : phase]),
                                       sizeof(Pixel) == 1 ? shift_ - 8 : shift_);
            if (sizeof(Pixel) == 2 || (Packed && phase >= 2))
                sum = v_shr<16>(sum);
            return v_reinterpret_as_s32(
                v_mul_hi(halvesOf(sum, shiftedLeft(v_reinterpret_as_u32(block.squares[phase]), shift_)), gain_));
        };
        Changes(wordOf(0), wordOf(1), wordOf(2), wordOf(3)).addTo(total_, [&](int phase, Sum total) {
            v_store_aligned(totals_ + phase * step_, total.wrapped);
        });
        totals_ += WORD_LANES;
    }

    void finish(int reach)
    {
        const v_int32 total = total_.advance(vx_setzero_s32());
        for (int x = 0; x < reach; x += BYTE_LANES, totals_ += WORD_LANES)
        {
            for (int phase = 0; phase < PHASES; phase++)
                v_store_aligned(totals_ + phase * step_, total);
        }
    }

private:
    std::int32_t* totals_;
    std::ptrdiff_t step_;
    int shift_;
    v_uint16 gain_;
    RunningSum<31> total_;
};

/// Calls `take(BlockColumns)` for each block.
template <class Pixel, bool Packed, class Take>
CV_ALWAYS_INLINE void slideBlocks(const uchar* enteringBytes, const uchar* leavingBytes, const ColumnSums& columns,
                                  const RowsAhead& ahead, const Take& take)
{
    const auto* entering = reinterpret_cast<const Pixel*>(enteringBytes);
    const auto* leaving = reinterpret_cast<const Pixel*>(leavingBytes);
    const std::ptrdiff_t step = columns.planeStep, width = columns.width;
    std::int32_t* planes = columns.planes;
    const auto [nextSrc, nextDst] = ahead;
    std::ptrdiff_t x = 0;
    for (; x <= width - BYTE_LANES; x += BYTE_LANES, planes += WORD_LANES)
    {
        for (size_t line = 0; line < sizeof(Pixel) * BYTE_LANES; line += 64)
            prefetch(nextSrc + x * sizeof(Pixel) + line);
        prefetch(nextDst + x);
        take(slideBlock<Packed>(entering + x, leaving + x, planes, step));
    }
    if (x < width)
        take(slideBlock<Packed>(Tail<Pixel>(entering, width).pixels, Tail<Pixel>(leaving, width).pixels, planes, step));
}

template <class Pixel, bool Packed>
NICK_FLATTEN void slideRow(const uchar* entering, const uchar* leaving, const ColumnSums& columns,
                           const RowsAhead& ahead, const Estimating* estimating)
{
    if (estimating == nullptr)
        return slideBlocks<Pixel, Packed>(entering, leaving, columns, ahead, [](const BlockColumns& /*block*/) {});
    Estimator<Pixel, Packed> estimator(*estimating);
    slideBlocks<Pixel, Packed>(entering, leaving, columns, ahead,
                               [&](const BlockColumns& block) { estimator.add(block); });
    estimator.finish(estimating->reach);
}

template <class Pixel>
void slideDown(const uchar* entering, const uchar* leaving, const ColumnSums& columns, const RowsAhead& ahead,
               const Estimating* estimating)
{
    (columns.packed ? slideRow<Pixel, sizeof(Pixel) == 1> : slideRow<Pixel, false>)(entering, leaving, columns, ahead,
                                                                                    estimating);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
