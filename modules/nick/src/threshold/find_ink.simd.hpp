// SPDX-License-Identifier: Apache-2.0
// Tells the blocks that are plain paper from those that need NICK's decision, by an upper bound on the threshold.
// The bounds are bytes, one for each group of PHASES pixels.
#pragma once

#include "base/simd/intrinsics.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// Writes `scale` times the largest column sum of each group, rounded down.
inline void boundGroups(const ColumnSums& columns, float scale, int groups, uchar* bounds)
{
    // Keeps a pixel that beats the bound further from its threshold than the decision's rounding error.
    const v_float32 margin = vx_setall_f32(0.01f);
    const v_float32 factor = vx_setall_f32(scale);
    const std::ptrdiff_t step = columns.planeStep;
    const std::int32_t* sums = columns.sums;
    const auto next = [&] {
        const v_int32 largest = v_max(v_max(vx_load_aligned(sums), vx_load_aligned(sums + step)),
                                      v_max(vx_load_aligned(sums + 2 * step), vx_load_aligned(sums + 3 * step)));
        sums += WORD_LANES;
        return v_trunc(v_muladd(v_cvt_f32(largest), factor, margin));
    };
    for (int i = 0; i < groups; i += BYTE_LANES)
    {
        const v_int32 a = next(), b = next(), c = next(), d = next();
        v_store(bounds + i, v_pack_u(v_pack(a, b), v_pack(c, d)));
    }
}

/// Replaces each of the first `count` values with the largest of the `span` values that start there.
inline void spreadMaximum(uchar* values, int count, int span)
{
    for (int covered = 1; covered < span;)
    {
        const int step = 2 * covered <= span ? covered : span - covered;
        covered += step;
        for (int i = 0; i < count + span - covered; i += BYTE_LANES)
            v_store(values + i, v_max(vx_load(values + i), vx_load(values + i + step)));
    }
}

inline int findInk(const uchar* centre, const ColumnSums& columns, const RowWindow& window, float meanToBound,
                   uchar* scratch, int* blocks)
{
    const int width = columns.width;
    const int groups = (width + PHASES - 1) / PHASES;
    const int reach = (window.radius + PHASES - 1) / PHASES;
    std::memset(scratch, 0, reach);
    std::memset(scratch + reach + groups, 0, reach);
    boundGroups(columns, meanToBound / static_cast<float>(window.rowCount), groups, scratch + reach);
    spreadMaximum(scratch, groups, 2 * reach + 1);

    int count = 0;
    const auto bounds = [scratch](unsigned x) {
        const v_uint32 groupBounds = vx_load_expand_q(scratch + x / PHASES);
        const v_uint32 doubled = v_or(groupBounds, v_shl<8>(groupBounds));
        return v_reinterpret_as_u8(v_or(doubled, v_shl<16>(doubled)));
    };
    int x = 0;
    for (; x <= width - BYTE_LANES; x += BYTE_LANES)
    {
        blocks[count] = x; // kept or overwritten: along a line of text, a branch could not be predicted
        count += static_cast<int>(!v_check_all(v_gt(vx_load(centre + x), bounds(x))));
    }
    for (int i = x; i < width; i++)
    {
        if (centre[i] <= scratch[i / PHASES])
        {
            blocks[count++] = x;
            break;
        }
    }
    return count;
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
