// SPDX-License-Identifier: Apache-2.0
// Tells the blocks that are plain paper from those that need NICK's decision, by an upper bound on the threshold.
// The bounds are bytes, one for each group of PHASES pixels.
#pragma once

#include "threshold/blocks.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// Stores what `next()` gives, for at least `groups` groups, as saturated bytes.
template <class Next>
CV_ALWAYS_INLINE void storeBounds(uchar* bounds, int groups, const Next& next)
{
    for (int i = 0; i < groups; i += BYTE_LANES)
    {
        const v_int32 a = v_trunc(next()), b = v_trunc(next()), c = v_trunc(next()), d = v_trunc(next());
        v_store(bounds + i, packToBytes(a, b, c, d));
    }
}

/// Replaces each of the first `count` values with the largest of the `span` values that start there.
inline void slidingMaximum(uchar* values, std::ptrdiff_t count, std::ptrdiff_t span)
{
    for (std::ptrdiff_t covered = 1; covered < span;)
    {
        const std::ptrdiff_t last = 2 * covered < span - covered ? 2 * covered : span - covered, middle = last / 2;
        covered += last;
        for (uchar* at = values; at < values + count + span - covered; at += BYTE_LANES)
            v_store(at, v_max(v_max(vx_load(at), vx_load(at + middle)), vx_load(at + last)));
    }
}

/// Stores `scale` times the largest packed sum of each group. The scale is at most a half.
inline void boundPackedGroups(const ColumnSums& columns, float scale, int groups, uchar* bounds)
{
    // The 2 rounds the factor up, and adds the margin for rounding errors.
    const v_uint16 factor = vx_setall_u16(static_cast<ushort>(scale * 65536 + 2));
    const std::ptrdiff_t step = columns.planeStep;
    const std::int32_t* sums = columns.planes;
    const auto next = [&] {
        const v_uint16 two =
            v_max(v_reinterpret_as_u16(vx_load_aligned(sums)), v_reinterpret_as_u16(vx_load_aligned(sums + step)));
        sums += WORD_LANES;
        // The lower half of a lane becomes the larger of the two, and the upper half zero.
        const v_uint16 largest = v_max(two, v_reinterpret_as_u16(upperShorts(two)));
        return v_reinterpret_as_s32(v_mul_hi(largest, v_and(factor, v_reinterpret_as_u16(pairs(0xffff, 0)))));
    };
    for (int i = 0; i < groups; i += BYTE_LANES)
    {
        const v_int32 a = next(), b = next(), c = next(), d = next();
        v_store(bounds + i, packToBytes(a, b, c, d));
    }
}

/// A window's mean is at most that of its brightest column.
inline void boundByColumns(const RowWindows& row, float scale, float margin, int groups, int reach, uchar* bounds)
{
    const std::ptrdiff_t step = row.columns.planeStep;
    const std::int32_t* sums = row.columns.planes;
    std::memset(bounds, 0, reach);
    if (row.columns.packed)
        boundPackedGroups(row.columns, scale, groups, bounds + reach);
    else
    {
        storeBounds(bounds + reach, groups, [&] {
            const v_int32 largest = v_max(v_max(vx_load_aligned(sums), vx_load_aligned(sums + step)),
                                          v_max(vx_load_aligned(sums + 2 * step), vx_load_aligned(sums + 3 * step)));
            sums += WORD_LANES;
            return v_muladd(v_cvt_f32(largest), vx_setall_f32(scale), vx_setall_f32(margin));
        });
    }
    std::memset(bounds + reach + groups, 0, reach);
    slidingMaximum(bounds, groups, 2 * reach + 1);
}

/** A window's sum is at most that of the groups that it touches. That bound is closer for wide windows, in which the
light changes. `totals` becomes the running total of the groups, in sixteens so that it fits, and rounded up. */
inline void boundByTotals(const RowWindows& row, float scale, float margin, int groups, int reach, uchar* bounds,
                          std::int32_t* totals)
{
    const std::ptrdiff_t step = row.columns.planeStep;
    const std::int32_t* sums = row.columns.planes;
    std::memset(totals, 0, (reach + 1) * sizeof *totals);
    v_int32 carry = vx_setzero_s32();
    for (int i = 0; i < groups + reach; i += WORD_LANES)
    {
        const v_int32 group = v_add(v_add(vx_load_aligned(sums + i), vx_load_aligned(sums + i + step)),
                                    v_add(vx_load_aligned(sums + i + 2 * step), vx_load_aligned(sums + i + 3 * step)));
        const v_int32 total = v_add(prefixSum(v_shr<4>(v_add(group, vx_setall_s32(15)))), carry);
        v_store(totals + reach + 1 + i, total);
        carry = broadcastLast(total);
    }
    const float* counts = row.columnCounts;
    storeBounds(bounds, groups, [&] {
        const v_float32 sum = v_cvt_f32(v_sub(vx_load(totals + 2 * std::ptrdiff_t{reach} + 1), vx_load(totals)));
        // One of a group's outer pixels has the fewest columns. Beyond the row, there are none.
        const v_float32 fewest = v_max(v_min(vx_load(counts), vx_load(counts + (PHASES - 1) * step)),
                                       vx_setall_f32(static_cast<float>(row.radius + 1)));
        totals += WORD_LANES;
        counts += WORD_LANES;
        return v_muladd(v_div(sum, fewest), vx_setall_f32(16 * scale), vx_setall_f32(margin));
    });
}

inline void boundMeans(const RowWindows& row, float factor, float margin, uchar* bounds, std::int32_t* scratch)
{
    constexpr int WIDEST_BY_COLUMNS = 128; // as a radius
    const int groups = (row.columns.width + PHASES - 1) / PHASES;
    const int reach = (row.radius + PHASES - 1) / PHASES;
    const float scale = factor / static_cast<float>(row.rowCount);
    if (row.radius <= WIDEST_BY_COLUMNS || row.columns.packed)
        boundByColumns(row, scale, margin, groups, reach, bounds);
    else
        boundByTotals(row, scale, margin, groups, reach, bounds, scratch);
}

/// Whether a pixel of the block is at most the bound of its group.
inline bool reachesBound(const v_uint8& pixels, const uchar* bounds)
{
#if CV_SIMD512
    const __m512i groups = _mm512_broadcast_i32x4(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bounds)));
    const __m512i repeat = _mm512_mullo_epi32(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                                              _mm512_set1_epi32(0x01010101));
    return _mm512_cmple_epu8_mask(pixels.val, _mm512_shuffle_epi8(groups, repeat)) != 0;
#elif CV_AVX2
    const __m256i groups = _mm256_broadcastq_epi64(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(bounds)));
    const __m256i repeat = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(0x01010101));
    const __m256i spread = _mm256_shuffle_epi8(groups, repeat);
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(pixels.val, spread), spread)) != 0;
#else
    v_uint8 once = vx_load_low(bounds), twice, fourTimes, unused;
    v_zip(once, once, twice, unused);
    v_zip(twice, twice, fourTimes, unused);
    return !v_check_all(v_gt(pixels, fourTimes));
#endif
}

inline void findInk(const uchar* centre, int width, const uchar* bounds, std::uint32_t* blocks)
{
    // Along a line of text, a branch for each block could not be predicted.
    const std::ptrdiff_t whole = width / BYTE_LANES;
    for (std::ptrdiff_t first = 0; first <= whole; first += 32)
    {
        std::uint32_t bits = 0;
        NICK_UNROLL_4
        for (std::ptrdiff_t i = (first + 32 < whole ? first + 32 : whole) - 1; i >= first; i--)
            bits = 2 * bits +
                   static_cast<std::uint32_t>(reachesBound(vx_load(centre + i * BYTE_LANES), bounds + i * WORD_LANES));
        blocks[first / 32] = bits;
    }
    if (const int last = width - BYTE_LANES; width % BYTE_LANES != 0)
    {
        // The row's last whole groups, and the pixels behind them.
        const int start = last - last % PHASES;
        bool ink = reachesBound(vx_load(centre + start), bounds + start / PHASES);
        for (int x = start + BYTE_LANES; x < width; x++)
            ink = ink || centre[x] <= bounds[x / PHASES];
        blocks[whole / 32] |= static_cast<std::uint32_t>(ink) << whole % 32;
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
