// SPDX-License-Identifier: Apache-2.0
// Rows of BGR and BGRA pixels to grey.
#pragma once

#include "base/grey.hpp"
#include "base/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// The grey of the BGRA pixel in each 32-bit lane.
inline v_int32 weighChannels(const v_uint8& bgra)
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
    return v_pack_u(v_pack(weighChannels(quarters[0]), weighChannels(quarters[1])),
                    v_pack(weighChannels(quarters[2]), weighChannels(quarters[3])));
}

template <int Channels>
void greyRow(const uchar* colour, uchar* grey, int width)
{
    std::ptrdiff_t x = 0;
    for (; x + BYTE_LANES <= width; x += BYTE_LANES)
        v_store(grey + x, greyBlock<Channels>(colour + x * Channels));
    if (x < width)
    {
        uchar tail[BYTE_LANES * Channels] = {};
        std::memcpy(tail, colour + x * Channels, (width - x) * Channels);
        storeTail(grey + x, static_cast<int>(width - x), greyBlock<Channels>(tail));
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
