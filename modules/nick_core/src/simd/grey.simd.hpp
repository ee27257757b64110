// SPDX-License-Identifier: Apache-2.0
// Rows of BGR and BGRA pixels to grey.
#pragma once

#include "simd/grey.hpp"
#include "support/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

#if CV_AVX2
// The luma weights have factors that fit a byte, so two multiply-adds convert a pixel: first (blue, green) and (green,
// red) with the small factors, then the two results with the large ones.
constexpr int BLUE_GREEN[] = {15, 59, 249}, GREEN_RED[] = {32, 69, 142};
static_assert(BLUE_GREEN[0] * BLUE_GREEN[2] == GREY_BLUE && GREEN_RED[1] * GREEN_RED[2] == GREY_RED &&
              BLUE_GREEN[1] * BLUE_GREEN[2] + GREEN_RED[0] * GREEN_RED[2] == GREY_GREEN);

/// The grey of WORD_LANES pixels.
template <int Channels>
inline v_int32 greyWords(const uchar* colour)
{
    constexpr int FIRST = 0x02010100, NEXT = Channels * 0x01010101;
    const __m128i order = _mm_setr_epi32(FIRST, FIRST + NEXT, FIRST + 2 * NEXT, FIRST + 3 * NEXT);
    const v_int16 smallFactors = pairs(BLUE_GREEN[1] << 8 | BLUE_GREEN[0], GREEN_RED[1] << 8 | GREEN_RED[0]);
    v_uint8 pixels = vx_load(colour);
#if CV_SIMD512
    if constexpr (Channels == 3)
        pixels.val =
            _mm512_permutexvar_epi32(_mm512_setr_epi32(0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0), pixels.val);
    const v_int16 halves(
        _mm512_maddubs_epi16(_mm512_shuffle_epi8(pixels.val, _mm512_broadcast_i32x4(order)), smallFactors.val));
#else
    if constexpr (Channels == 3)
        pixels.val = _mm256_permutevar8x32_epi32(pixels.val, _mm256_setr_epi32(0, 1, 2, 0, 3, 4, 5, 0));
    const v_int16 halves(
        _mm256_maddubs_epi16(_mm256_shuffle_epi8(pixels.val, _mm256_broadcastsi128_si256(order)), smallFactors.val));
#endif
    return v_shr<GREY_SHIFT>(v_dotprod(halves, pairs(BLUE_GREEN[2], GREEN_RED[2]), vx_setall_s32(GREY_HALF)));
}

/// For three channels, it reads a quarter of a vector past the end of the block.
template <int Channels>
inline v_uint8 greyBlock(const uchar* colour)
{
    constexpr std::ptrdiff_t STEP = std::ptrdiff_t{WORD_LANES} * Channels;
    return packToBytes(greyWords<Channels>(colour), greyWords<Channels>(colour + STEP),
                       greyWords<Channels>(colour + 2 * STEP), greyWords<Channels>(colour + 3 * STEP));
}
#elif CV_NEON
template <int Channels>
inline v_uint8 greyBlock(const uchar* colour)
{
    v_uint8 blue, green, red, alpha;
    if constexpr (Channels == 4)
        v_load_deinterleave(colour, blue, green, red, alpha);
    else
        v_load_deinterleave(colour, blue, green, red);
    v_uint16 b[2], g[2], r[2];
    v_expand(blue, b[0], b[1]);
    v_expand(green, g[0], g[1]);
    v_expand(red, r[0], r[1]);
    const auto luma = [](uint16x4_t x, uint16x4_t y, uint16x4_t z) {
        return vrshrn_n_u32(vmlal_n_u16(vmlal_n_u16(vmull_n_u16(x, GREY_BLUE), y, GREY_GREEN), z, GREY_RED),
                            GREY_SHIFT);
    };
    const auto half = [&](int i) {
        return vmovn_u16(vcombine_u16(luma(vget_low_u16(b[i].val), vget_low_u16(g[i].val), vget_low_u16(r[i].val)),
                                      luma(vget_high_u16(b[i].val), vget_high_u16(g[i].val), vget_high_u16(r[i].val))));
    };
    return v_uint8(vcombine_u8(half(0), half(1)));
}
#else
/// The grey of the BGRA pixel in each 32-bit lane.
inline v_int32 lumaOfBgra(const v_uint8& bgra)
{
    const v_int32 blueRed = v_dotprod(evenBytes(bgra), pairs(GREY_BLUE, GREY_RED), vx_setall_s32(GREY_HALF));
    return v_shr<GREY_SHIFT>(v_dotprod(oddBytes(bgra), pairs(GREY_GREEN, 0), blueRed));
}

template <int Channels>
inline v_uint8 greyBlock(const uchar* colour)
{
    v_uint8 quarters[4];
    if constexpr (Channels == 4)
    {
        for (int i = 0; i < 4; i++)
            quarters[i] = vx_load(colour + i * std::ptrdiff_t{BYTE_LANES});
    }
    else
    {
        v_uint8 blue, green, red, blueRed[2], greenGreen[2];
        v_load_deinterleave(colour, blue, green, red);
        v_zip(blue, red, blueRed[0], blueRed[1]);
        v_zip(green, green, greenGreen[0], greenGreen[1]);
        v_zip(blueRed[0], greenGreen[0], quarters[0], quarters[1]);
        v_zip(blueRed[1], greenGreen[1], quarters[2], quarters[3]);
    }
    return v_pack_u(v_pack(lumaOfBgra(quarters[0]), lumaOfBgra(quarters[1])),
                    v_pack(lumaOfBgra(quarters[2]), lumaOfBgra(quarters[3])));
}
#endif

template <int Channels>
void greyRow(const uchar* colour, uchar* grey, int width)
{
    constexpr std::ptrdiff_t OVERRUN = BYTE_LANES / 8; // pixels that greyBlock() may read past its block
    constexpr std::ptrdiff_t AHEAD = 4096;             // bytes to prefetch ahead of the block
    std::ptrdiff_t x = 0;
    for (; x + BYTE_LANES + OVERRUN <= width; x += BYTE_LANES)
    {
        for (std::ptrdiff_t line = 0; line < std::ptrdiff_t{BYTE_LANES} * Channels; line += 64)
            prefetch(colour + x * Channels + AHEAD + line);
        v_store(grey + x, greyBlock<Channels>(colour + x * Channels));
    }
    for (; x < width; x += BYTE_LANES)
    {
        const std::ptrdiff_t count = width - x < BYTE_LANES ? width - x : BYTE_LANES;
        uchar tail[(BYTE_LANES + OVERRUN) * Channels] = {};
        std::memcpy(tail, colour + x * Channels, count * Channels);
        storeTail(grey + x, static_cast<int>(count), greyBlock<Channels>(tail));
    }
}

inline void toGrey(const uchar* colour, int channels, uchar* grey, int width)
{
    if (channels == 3)
        greyRow<3>(colour, grey, width);
    else
        greyRow<4>(colour, grey, width);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
