// SPDX-License-Identifier: Apache-2.0
// OpenCV's dispatcher includes this file once per instruction set, so it has no include guard.
#include "support/simd/intrinsics.hpp"
#include "warp/runs.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

warp::RunFilter getRunFilter();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
#if CV_AVX2
namespace {

using namespace warp;

inline __m256i halves(const void* low, const void* high)
{
    return _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low));
}

/// For 1, 3 and 4 channels: the shuffles that put the four taps of each side by side, and that close up four results.
constexpr signed char SORTING[3][16] = {
    {0, 1, 2, 3}, {0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11}, {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15}};
constexpr signed char CLOSING[3][16] = {
    {0, 4, 8, 12}, {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

/// Each half of a vector works on a pixel of its own.
NICK_FLATTEN void filterRun(const RunSource& source, int x, int y, int dx, int dy, uchar* out)
{
    const size_t step = source.step, channels = source.channels, kind = channels == 1 ? 0 : channels - 2;
    int columns[CELL], rows[CELL], across[CELL], down[CELL];
    for (int i = 0; i < CELL; i++)
    {
        const int right = x + (dx * i >> CELL_BITS), lower = y + (dy * i >> CELL_BITS);
        columns[i] = ((right >> PLACE_BITS) - 1) * source.channels;
        rows[i] = (lower >> PLACE_BITS) - 1;
        across[i] = right >> (PLACE_BITS - PHASE_BITS) & (PHASES - 1);
        down[i] = lower >> (PLACE_BITS - PHASE_BITS) & (PHASES - 1);
    }
    const __m256i sorting = halves(SORTING[kind], SORTING[kind]), closing = halves(CLOSING[kind], CLOSING[kind]);
    const uchar* const pixels = source.pixels;
    const RunWeights* const weights = source.weights;
    // A turned page walks across the rows of the source, where the processor does not foresee the next one.
    prefetch(pixels + (rows[0] + 7 < source.rows ? rows[0] + 7 : 0) * step + columns[0]);
    const auto filtered = [&](int i) {
        const uchar *first = pixels + rows[i] * step + columns[i],
                    *second = pixels + rows[i + 4] * step + columns[i + 4];
        const __m256i ofColumns = halves(weights[across[i]].across, weights[across[i + 4]].across),
                      ofRows = halves(weights[down[i]].down, weights[down[i + 4]].down);
        const auto row = [&](size_t k, __m256i weight) {
            const __m256i taps = _mm256_shuffle_epi8(halves(first + k * step, second + k * step), sorting);
            return _mm256_madd_epi16(_mm256_maddubs_epi16(taps, ofColumns), weight);
        };
        const v_int32 sums = v_add(v_add(v_int32(row(0, _mm256_shuffle_epi32(ofRows, 0x00))),
                                         v_int32(row(1, _mm256_shuffle_epi32(ofRows, 0x55)))),
                                   v_add(v_int32(row(2, _mm256_shuffle_epi32(ofRows, 0xaa))),
                                         v_int32(row(3, _mm256_shuffle_epi32(ofRows, 0xff)))));
        return v_shr<2 * WEIGHT_BITS>(v_add(sums, vx_setall_s32(1 << (2 * WEIGHT_BITS - 1)))).val;
    };
    for (int i = 0; i < CELL; i += 8, out += 8 * channels)
    {
        const __m256i bytes =
            _mm256_shuffle_epi8(_mm256_packus_epi16(_mm256_packs_epi32(filtered(i), filtered(i + 1)),
                                                    _mm256_packs_epi32(filtered(i + 2), filtered(i + 3))),
                                closing);
        v_store_low(out, v_uint8(bytes));
        v_store_high(out + 4 * channels, v_uint8(bytes));
    }
}

} // namespace
#endif

warp::RunFilter getRunFilter()
{
#if CV_AVX2
    return filterRun;
#else
    return nullptr;
#endif
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
