// SPDX-License-Identifier: Apache-2.0
// Blocks of BYTE_LANES pixels, of 8 or 16 bits, and their phases: pixel PHASES * i + j is lane i of phase j.
#pragma once

#include "support/simd/intrinsics.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// Each 32-bit lane of the first half has phases 0 and 1, and of the second half 2 and 3.
struct Block16
{
    v_uint16 halves[2];
};

inline v_uint8 loadBlock(const uchar* pixels)
{
    return vx_load(pixels);
}

inline Block16 loadBlock(const ushort* pixels)
{
    v_uint32 first, second;
    v_load_deinterleave(reinterpret_cast<const unsigned*>(pixels), first, second);
    return {{v_reinterpret_as_u16(first), v_reinterpret_as_u16(second)}};
}

inline v_int32 upperShorts(const v_uint16& v)
{
    return v_reinterpret_as_s32(v_shr<16>(v_reinterpret_as_u32(v)));
}

template <int Phase>
inline v_int32 pixelsOfPhase(const v_uint8& block)
{
    v_uint32 words = v_reinterpret_as_u32(block);
    if constexpr (Phase > 0)
        words = v_shr<8 * Phase>(words);
    if constexpr (Phase < PHASES - 1)
        words = v_and(words, vx_setall_u32(0xff));
    return v_reinterpret_as_s32(words);
}

template <int Phase>
inline v_int32 pixelsOfPhase(const Block16& block)
{
    const v_uint16& half = block.halves[Phase / 2];
    return Phase % 2 == 0 ? v_and(v_reinterpret_as_s32(half), vx_setall_s32(0xffff)) : upperShorts(half);
}

/// The pixels behind the last whole block of a row, filled up with zeros.
template <class Pixel>
struct Tail
{
    Tail(const Pixel* row, std::ptrdiff_t width)
    {
        const auto* bytes = reinterpret_cast<const uchar*>(row + width - width % BYTE_LANES);
        int count = static_cast<int>(width % BYTE_LANES * sizeof(Pixel));
        for (size_t at = 0; at < BYTE_LANES * sizeof(Pixel); at += BYTE_LANES, count -= BYTE_LANES)
        {
            v_store(reinterpret_cast<uchar*>(pixels) + at, count >= BYTE_LANES ? vx_load(bytes + at)
                                                           : count > 0         ? loadTail(bytes + at, count)
                                                                               : vx_setzero_u8());
        }
    }

    Pixel pixels[BYTE_LANES];
};

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
