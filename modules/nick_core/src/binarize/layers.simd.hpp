// SPDX-License-Identifier: Apache-2.0
// The layers of binarize's networks on vectors.
#pragma once

#include "binarize/ink_rows.hpp"
#include "support/simd/products.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

static_assert(model::CHANNELS == SUMS_OF_A_PLACE);

/// Holds the values of one square, or a part of them.
#if CV_SIMD256 && !CV_SIMD512
using Values = v_int16;
constexpr auto loadValues = [](const short* values) { return vx_load(values); };
#else
using Values = v_int16x8;
constexpr auto loadValues = [](const short* values) { return v_load(values); };
#endif

/// What the sum `i` starts from. It includes the half that rounds the result.
CV_ALWAYS_INLINE v_int32 firstSum(const short* biases, int i)
{
    return v_add(v_shl<model::WEIGHT_BITS>(vx_load_expand(biases + i % SUM_VECTORS * WORD_LANES)),
                 vx_setall_s32(1 << (model::WEIGHT_BITS - 1)));
}

template <int Squares>
CV_ALWAYS_INLINE void storeValues(const v_int32* sums, short* dst, std::ptrdiff_t step, short least)
{
    using namespace model;
#if CV_SIMD512
    NICK_UNROLL_8
    for (int i = 0; i < Squares; i++)
    {
        const v_int32 values =
            v_min(v_max(v_shr<WEIGHT_BITS>(sums[i]), vx_setall_s32(least)), vx_setall_s32(MAX_VALUE));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(dst + i * step), _mm512_cvtepi32_epi16(values.val));
    }
#else
    NICK_UNROLL_8
    for (int i = 0; i < Squares * SUM_VECTORS; i += 2)
    {
        const v_int16 values = v_pack(v_shr<WEIGHT_BITS>(sums[i]), v_shr<WEIGHT_BITS>(sums[i + 1]));
        v_store(dst + i / SUM_VECTORS * step + i % SUM_VECTORS * WORD_LANES,
                v_min(v_max(values, vx_setall_s16(least)), vx_setall_s16(MAX_VALUE)));
    }
#endif
}

/// Computes the squares from `at` on, as long as there are `Squares` left, and the rest in smaller groups.
template <int Squares>
void layerFrom(const short* biases, const Inputs* parts, int count, const Outputs& dst, int at)
{
    for (; at + Squares <= dst.squares; at += Squares)
    {
        v_int32 sums[Squares * SUM_VECTORS];
        NICK_UNROLL_8
        for (int i = 0; i < Squares * SUM_VECTORS; i++)
            sums[i] = firstSum(biases, i);
        const short* weights = biases + model::CHANNELS;
        for (const Inputs* part = parts; part != parts + count; part++)
            weights = addInputs<Squares>(part->first + at * part->step, part->count, part->step, weights, sums);
        storeValues<Squares>(sums, dst.first + at * dst.step, dst.step, dst.least);
    }
    if constexpr (Squares > 1)
        layerFrom<Squares / 2>(biases, parts, count, dst, at);
}

inline void layerRow(int start, const Inputs* parts, int count, Outputs dst)
{
    layerFrom<PLACES_AT_ONCE>(model::WEIGHTS + start * model::CHANNELS, parts, count, dst, 0);
}

/// The inputs that the four taps of a Filter take, for two neighbouring squares.
template <int Channels>
using Twins = short[4][3 * Channels];

template <int Count, int Channels>
CV_ALWAYS_INLINE void weighTap(const short* inputs, const short* weights, int* dst)
{
    v_int32 sums[Count * SUM_VECTORS];
    NICK_UNROLL_8
    for (v_int32& sum : sums)
        sum = vx_setzero_s32();
    addInputs<Count>(inputs, 3 * Channels, 4 * 3 * Channels, weights, sums);
    NICK_UNROLL_8
    for (int i = 0; i < Count * SUM_VECTORS; i++)
        v_store_aligned(dst + i * WORD_LANES, sums[i]);
}

/// Computes `count` twins, `Count` at a time and the rest in smaller groups.
template <int Count, int Channels>
void twinsFrom(const Filter& filter, const Twins<Channels>* twins, int count, Outputs dst)
{
    constexpr int SUMS = Count * SUM_VECTORS;
    for (; count >= Count; count -= Count, twins += Count, dst.first += 2 * Count * dst.step)
    {
        alignas(64) int ofTaps[4][SUMS][WORD_LANES];
        for (int tap = 0; tap < 4; tap++)
            weighTap<Count, Channels>((*twins)[tap], filter.taps[tap], ofTaps[tap][0]);
        NICK_UNROLL_8
        for (int twin = 0; twin < Count; twin++)
        {
            v_int32 sums[2 * SUM_VECTORS];
            for (int i = 0; i < SUM_VECTORS; i++)
            {
                const auto of = [&](int tap) { return vx_load_aligned(ofTaps[tap][twin * SUM_VECTORS + i]); };
                const v_int32 half = v_shr<1>(v_add(of(0), of(1))), first = firstSum(filter.biases, i);
                sums[i] = v_add(v_add(first, half), of(2));
                sums[SUM_VECTORS + i] = v_add(v_add(first, v_sub(of(0), half)), of(3));
            }
            storeValues<2>(sums, dst.first + 2 * twin * dst.step, dst.step, dst.least);
        }
    }
    if constexpr (Count > 1)
        twinsFrom<Count / 2, Channels>(filter, twins, count, dst);
}

template <int Channels>
void filterTwins(const Filter& filter, const short* const* rows, const Outputs& dst)
{
    constexpr int CHUNK = 16;
    for (std::ptrdiff_t done = 0; done < dst.squares / 2; done += CHUNK)
    {
        const int count = dst.squares / 2 - done < CHUNK ? static_cast<int>(dst.squares / 2 - done) : CHUNK;
        alignas(64) Twins<Channels> twins[CHUNK];
        for (int twin = 0; twin < count; twin++)
        {
            NICK_UNROLL_8
            for (int i = 0; i < 3 * Channels; i += VTraits<Values>::max_nlanes)
            {
                const short* const first = rows[i / Channels] + (2 * (done + twin) - 1) * Channels + i % Channels;
                const Values a = loadValues(first), b = loadValues(first + Channels),
                             c = loadValues(first + 2 * Channels), d = loadValues(first + 3 * Channels);
                v_store(twins[twin][0] + i, v_add(b, c));
                v_store(twins[twin][1] + i, v_sub(c, b));
                v_store(twins[twin][2] + i, v_sub(a, c));
                v_store(twins[twin][3] + i, v_sub(d, b));
            }
        }
        twinsFrom<PLACES_AT_ONCE, Channels>(filter, twins, count,
                                            {dst.first + 2 * done * dst.step, 0, dst.step, dst.least});
    }
}

inline void filterRow(const Filter& filter, const short* const* rows, Outputs dst)
{
    using namespace model;
    (filter.channels == CHANNELS ? filterTwins<CHANNELS> : filterTwins<COARSE_CHANNELS>)(filter, rows, dst);
    if (dst.squares % 2 == 0)
        return;
    const auto row = [&](int i) { return Inputs{rows[i] - filter.channels, 3 * filter.channels, filter.channels}; };
    const Inputs parts[] = {row(0), row(1), row(2)};
    layerFrom<1>(filter.biases, parts, 3, dst, dst.squares - 1);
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
