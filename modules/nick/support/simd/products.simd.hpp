// SPDX-License-Identifier: Apache-2.0
// The inner loop of the networks. For each two inputs, their weights lie side by side for one sum after another.
#pragma once

#include "support/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

constexpr int SUMS_OF_A_PLACE = 16;
/// The vectors that hold the sums of one place, and the places whose sums fill eight registers.
constexpr int SUM_VECTORS = SUMS_OF_A_PLACE / WORD_LANES, PLACES_AT_ONCE = 8 / SUM_VECTORS;

/// Adds two inputs, each times its weights, to the sums of one place.
CV_ALWAYS_INLINE void addPair(const short* pair, const short* weights, v_int32* sums)
{
#if CV_NEON
    // NEON has no multiply-add of pairs, but it can part the weights as it loads them.
    for (int i = 0; i < SUM_VECTORS; i += 2)
    {
        const int16x8x2_t parted = vld2q_s16(weights + 8 * i);
        for (int input = 0; input < 2; input++)
        {
            sums[i].val = vmlal_n_s16(sums[i].val, vget_low_s16(parted.val[input]), pair[input]);
            sums[i + 1].val = vmlal_n_s16(sums[i + 1].val, vget_high_s16(parted.val[input]), pair[input]);
        }
    }
#else
    int both = 0;
    std::memcpy(&both, pair, sizeof both);
    const v_int16 inputs = v_reinterpret_as_s16(vx_setall_s32(both));
    for (int i = 0; i < SUM_VECTORS; i++)
    {
        sums[i] = v_dotprod(inputs, vx_load(weights + 2 * WORD_LANES * i), sums[i]);
#if defined __GNUC__ && CV_AVX2
        // This emits nothing. Without it, GCC holds each sum in two registers, and copies it at every step.
        __asm__("" : "+x"(sums[i].val));
#endif
    }
#endif
}

/// Adds `count` inputs of each of some places, which lie `step` apart. Returns the weights that come next.
template <int Places>
CV_ALWAYS_INLINE const short* addInputs(const short* first, int count, std::ptrdiff_t step, const short* weights,
                                        v_int32* sums)
{
    for (const short* pair = first; pair != first + count; pair += 2, weights += 2 * SUMS_OF_A_PLACE)
    {
        NICK_UNROLL_8
        for (int place = 0; place < Places; place++)
            addPair(pair + place * step, weights, sums + place * SUM_VECTORS);
    }
    return weights;
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
