// SPDX-License-Identifier: Apache-2.0
// The layers of binarize's networks on vectors.
#pragma once

#include "binarize/ink_rows.hpp"
#include "simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// The vectors that hold the sums of one square, and the squares whose sums fill eight registers.
constexpr int SUM_VECTORS = model::CHANNELS / WORD_LANES, SQUARES_AT_ONCE = 8 / SUM_VECTORS;

/// Adds two inputs, each times its weights, to the sums of one square.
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
        sums[i] = v_dotprod(inputs, vx_load(weights + 2 * WORD_LANES * i), sums[i]);
#endif
}

/// The values fit 16 bits.
CV_ALWAYS_INLINE void storeShorts(short* dst, const v_int32& values)
{
#if CV_SIMD512
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(dst), _mm512_cvtepi32_epi16(values.val));
#else
    v_pack_store(dst, values);
#endif
}

/// Computes the squares from `at` on, as long as there are `Squares` left, and the rest in smaller groups.
template <int Squares>
void layerFrom(const short* biases, const Inputs* parts, int count, const Outputs& dst, int at)
{
    using namespace model;
    for (; at + Squares <= dst.squares; at += Squares)
    {
        v_int32 sums[Squares * SUM_VECTORS];
        NICK_UNROLL_8
        for (int i = 0; i < Squares * SUM_VECTORS; i++)
            sums[i] = v_add(v_shl<WEIGHT_BITS>(vx_load_expand(biases + i % SUM_VECTORS * WORD_LANES)),
                            vx_setall_s32(1 << (WEIGHT_BITS - 1)));
        const short* weights = biases + CHANNELS;
        for (const Inputs* part = parts; part != parts + count; part++)
        {
            const std::ptrdiff_t step = part->step;
            for (const short *pair = part->first + at * step, *end = pair + part->count; pair != end; pair += 2)
            {
                NICK_UNROLL_8
                for (int square = 0; square < Squares; square++)
                    addPair(pair + square * step, weights, sums + square * SUM_VECTORS);
                weights += 2 * CHANNELS;
            }
        }
        const v_int32 least = vx_setall_s32(dst.least), most = vx_setall_s32(MAX_VALUE);
        short* const first = dst.first + at * dst.step;
        const std::ptrdiff_t step = dst.step;
        NICK_UNROLL_8
        for (int i = 0; i < Squares * SUM_VECTORS; i++)
            storeShorts(first + i / SUM_VECTORS * step + i % SUM_VECTORS * WORD_LANES,
                        v_min(v_max(v_shr<WEIGHT_BITS>(sums[i]), least), most));
    }
    if constexpr (Squares > 1)
        layerFrom<Squares / 2>(biases, parts, count, dst, at);
}

inline void layerRow(int start, const Inputs* parts, int count, Outputs dst)
{
    layerFrom<SQUARES_AT_ONCE>(model::WEIGHTS + start * model::CHANNELS, parts, count, dst, 0);
}

inline void carryLine(const short* gated, Outputs dst)
{
    // A state has three more bits of fraction than a value. A gate from 0 to 1 lets in its square of the value.
    constexpr int LANES = model::CHANNELS / 2;
    v_int32x4 states[2][2] = {{v_setzero_s32(), v_setzero_s32()}, {v_setzero_s32(), v_setzero_s32()}};
    for (int i = 0; i < dst.squares; i++)
    {
        for (int way = 0; way < 2; way++)
        {
            const std::ptrdiff_t at = (way == 0 ? i : dst.squares - 1 - i) * dst.step;
            const v_int16x8 gates =
                v_min(v_max(v_load(gated + at + LANES), v_setzero_s16()), v_setall_s16(1 << model::VALUE_BITS));
            v_int32x4 openings[2], values[2];
            v_mul_expand(gates, gates, openings[0], openings[1]);
            v_expand(v_shl<3>(v_load(gated + at)), values[0], values[1]);
            for (int half = 0; half < 2; half++)
            {
                v_int32x4& state = states[way][half];
                const v_int32x4 change = v_mul(v_sub(values[half], state), v_shr<2>(openings[half]));
                state = v_add(state, v_shr<14>(v_add(change, v_setall_s32(1 << 13))));
            }
            v_store(dst.first + at + way * LANES, v_rshr_pack<3>(states[way][0], states[way][1]));
        }
    }
}

inline void addCoarseRow(const short* fine, const short* coarse, short* dst, int squares)
{
    using model::CHANNELS;
    for (std::ptrdiff_t square = 0; square < squares; square++)
    {
        for (int i = 0; i < CHANNELS; i += 8)
            v_store(dst + square * CHANNELS + i,
                    v_add(v_load(fine + square * CHANNELS + i), v_load(coarse + square / 2 * CHANNELS + i)));
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
