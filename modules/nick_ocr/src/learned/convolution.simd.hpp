// SPDX-License-Identifier: Apache-2.0
// OpenCV's dispatcher includes this file once per instruction set, so it has no include guard.
#include "learned/convolution.hpp"
#include "support/simd/products.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

learned::RowConvolver getRowConvolver();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
namespace {

using namespace learned;
static_assert(GROUP == SUMS_OF_A_PLACE && MOST_PLACES >= PLACES_AT_ONCE);

/// Finishes the outputs of one place from `first` on. `own` and `results` point to its first values.
CV_ALWAYS_INLINE void storeGroup(const Convolution& layer, const int* sums, int first, const short* own, short* results)
{
    for (int k = first; k < first + GROUP && k < layer.outputs; k += 8, sums += 8)
    {
        v_int32x4 halves[2] = {v_setzero_s32(), v_setzero_s32()};
        if (layer.addsSource)
            v_expand(v_load(own + k), halves[0], halves[1]);
        for (int i = 0; i < 2; i++)
            halves[i] = v_add(v_add(halves[i], v_load(layer.biases + k + 4 * i)), v_load(sums + 4 * i));
        const v_int16x8 values = v_max(v_pack(halves[0], halves[1]), v_setall_s16(layer.least));
        if (k + 8 <= layer.outputs)
        {
            v_store(results + k, values);
            continue;
        }
        short last[8];
        v_store(last, values);
        std::memcpy(results + k, last, (layer.outputs - k) * sizeof(short));
    }
}

void convolveRow(const Convolution& given, const short* source, short* results, int places)
{
    const Convolution layer = given; // the compiler knows that no store changes a copy
    const std::ptrdiff_t apart = layer.stride * layer.inputs, step = layer.step;
    const int run = (layer.side * layer.inputs + 1) / 2 * 2;
    for (int x = 0; x < places; x += PLACES_AT_ONCE)
    {
        const short* const corner = source + x * apart - layer.side / 2 * (step + layer.inputs);
        const short* weights = layer.weights;
        for (int first = 0; first < layer.outputs; first += GROUP)
        {
            v_int32 sums[PLACES_AT_ONCE * SUM_VECTORS];
            NICK_UNROLL_8
            for (v_int32& sum : sums)
                sum = vx_setzero_s32();
            for (int y = 0; y < layer.side; y++)
                weights = addInputs<PLACES_AT_ONCE>(corner + y * step, run, apart, weights, sums);
            alignas(64) int shifted[PLACES_AT_ONCE * GROUP];
            NICK_UNROLL_8
            for (int i = 0; i < PLACES_AT_ONCE * SUM_VECTORS; i++)
                v_store_aligned(shifted + i * WORD_LANES, v_shr<WEIGHT_BITS>(sums[i]));
            for (int i = 0; i < PLACES_AT_ONCE && x + i < places; i++)
                storeGroup(layer, shifted + i * GROUP, first, source + (x + i) * apart,
                           results + (x + i) * layer.outputs);
        }
    }
}

} // namespace

learned::RowConvolver getRowConvolver()
{
    return convolveRow;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
