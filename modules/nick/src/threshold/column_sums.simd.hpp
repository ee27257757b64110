// SPDX-License-Identifier: Apache-2.0
// Moves the column sums down by a row.
#pragma once

#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

inline void accumulate(std::int32_t* total, const v_int32& change)
{
    v_store_aligned(total, v_add(vx_load_aligned(total), change));
}

/// Updates the two phases that share the 32-bit lanes of `in` and `out`, using in^2 - out^2 = (in - out)(in + out).
inline void slidePhases(const v_int16& in, const v_int16& out, std::int32_t* sums, std::int32_t* squares,
                        std::ptrdiff_t toHighPhase)
{
    const v_int16 difference = v_sub_wrap(in, out);
    const v_int16 total = v_add_wrap(in, out);
    const v_int32 lowSquares = v_dotprod(difference, v_and(total, pairs(0xffff, 0)));
    accumulate(sums, v_dotprod(difference, pairs(1, 0)));
    accumulate(sums + toHighPhase, highHalf(v_reinterpret_as_s32(difference)));
    accumulate(squares, lowSquares);
    accumulate(squares + toHighPhase, v_sub(v_dotprod(difference, total), lowSquares));
}

inline void slideDown(const uchar* entering, const uchar* leaving, const ColumnSums& columns, const RowsAhead& ahead)
{
    const std::ptrdiff_t step = columns.planeStep;
    const int width = columns.width;
    std::int32_t* sums = columns.sums;
    std::int32_t* squares = columns.squares;
    const auto slideBlock = [&](const v_uint8& in, const v_uint8& out) {
        slidePhases(evenBytes(in), evenBytes(out), sums, squares, 2 * step);
        slidePhases(oddBytes(in), oddBytes(out), sums + step, squares + step, 2 * step);
        sums += WORD_LANES;
        squares += WORD_LANES;
    };
    const auto [nextSrc, nextDst] = ahead;
    int x = 0;
    for (; x <= width - BYTE_LANES; x += BYTE_LANES)
    {
        prefetch(nextSrc + x);
        prefetch(nextDst + x);
        slideBlock(vx_load(entering + x), vx_load(leaving + x));
    }
    if (x < width)
        slideBlock(loadTail(entering + x, width - x), loadTail(leaving + x, width - x));
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
