// SPDX-License-Identifier: Apache-2.0
// Moves the column sums down by a row.
#pragma once

#include "threshold/blocks.simd.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

inline void accumulate(std::int32_t* total, const v_int32& change)
{
    v_store_aligned(total, v_add(vx_load_aligned(total), change));
}

inline void accumulatePacked(std::int32_t* total, const v_int16& change)
{
    v_store_aligned(total, v_reinterpret_as_s32(v_add_wrap(v_reinterpret_as_s16(vx_load_aligned(total)), change)));
}

/// Adds the squares of bytes as in^2 - out^2 = (in - out)(in + out). `planes` is the block's place in the first plane.
template <bool Packed>
inline void slideBlock(const uchar* entering, const uchar* leaving, std::int32_t* planes, std::ptrdiff_t step)
{
    const auto slidePhases = [step](const v_int16& in, const v_int16& out, std::int32_t* sums) {
        const v_int16 difference = v_sub_wrap(in, out);
        const v_int16 total = v_add_wrap(in, out);
        std::int32_t* squares = sums + PHASES * step;
        if constexpr (Packed)
            accumulatePacked(sums, difference);
        else
        {
            accumulate(sums, signedLowHalf(difference));
            accumulate(sums + 2 * step, highHalf(v_reinterpret_as_s32(difference)));
        }
#if CV_NEON
        // A dot product takes several instructions here, and a widening multiply-add one.
        const int32x4_t d = vreinterpretq_s32_s16(difference.val), t = vreinterpretq_s32_s16(total.val);
        vst1q_s32(squares, vmlal_s16(vld1q_s32(squares), vmovn_s32(d), vmovn_s32(t)));
        vst1q_s32(squares + 2 * step, vmlal_s16(vld1q_s32(squares + 2 * step), vshrn_n_s32(d, 16), vshrn_n_s32(t, 16)));
#else
        const v_int32 lowSquares = v_dotprod(difference, v_and(total, pairs(0xffff, 0)));
        accumulate(squares, lowSquares);
        accumulate(squares + 2 * step, v_sub(v_dotprod(difference, total), lowSquares));
#endif
    };
    const v_uint8 in = vx_load(entering), out = vx_load(leaving);
    slidePhases(evenBytes(in), evenBytes(out), planes);
    slidePhases(oddBytes(in), oddBytes(out), planes + step);
}

template <bool Packed>
inline void slideBlock(const ushort* entering, const ushort* leaving, std::int32_t* planes, std::ptrdiff_t step)
{
    const auto add = [step](std::int32_t* phases, const v_uint16& in, const v_uint16& out) {
        const v_int32 high = v_sub(upperShorts(in), upperShorts(out));
        accumulate(phases, v_sub(v_sub(v_reinterpret_as_s32(in), v_reinterpret_as_s32(out)), v_shl<16>(high)));
        accumulate(phases + step, high);
    };
    const Block16 in = loadBlock(entering), out = loadBlock(leaving);
    for (int half = 0; half < 2; half++, planes += 2 * step)
    {
        const v_uint16 a = in.halves[half], b = out.halves[half];
        add(planes, a, b);
        add(planes + PHASES * step, v_mul_wrap(a, a), v_mul_wrap(b, b));
        add(planes + 2 * PHASES * step, v_mul_hi(a, a), v_mul_hi(b, b));
    }
}

template <class Pixel, bool Packed>
NICK_FLATTEN void slideRow(const uchar* enteringBytes, const uchar* leavingBytes, const ColumnSums& columns,
                           const RowsAhead& ahead)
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
        slideBlock<Packed>(entering + x, leaving + x, planes, step);
    }
    if (x < width)
        slideBlock<Packed>(Tail<Pixel>(entering, width).pixels, Tail<Pixel>(leaving, width).pixels, planes, step);
}

template <class Pixel>
void slideDown(const uchar* entering, const uchar* leaving, const ColumnSums& columns, const RowsAhead& ahead)
{
    (columns.packed ? slideRow<Pixel, sizeof(Pixel) == 1> : slideRow<Pixel, false>)(entering, leaving, columns, ahead);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
