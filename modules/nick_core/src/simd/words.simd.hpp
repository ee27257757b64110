// SPDX-License-Identifier: Apache-2.0
// Vectors of floats and of 32-bit integers with the operators of OpenCL's, so that one source serves a kernel and the
// CPU.
#pragma once

#include "support/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

struct Floats
{
    Floats(const v_float32& values) : lanes(values) {}
    Floats(float value) : lanes(vx_setall_f32(value)) {}

    v_float32 lanes;
};

/// Their arithmetic wraps.
struct Ints
{
    Ints(const v_int32& values) : lanes(values) {}
    Ints(int value) : lanes(vx_setall_s32(value)) {}

    v_int32 lanes;
};

#define NICK_OPERATOR(Type, name, intrinsic)                                                                           \
    inline Type name(const Type& a, const Type& b)                                                                     \
    {                                                                                                                  \
        return intrinsic(a.lanes, b.lanes);                                                                            \
    }
NICK_OPERATOR(Floats, operator+, v_add)
NICK_OPERATOR(Floats, operator-, v_sub)
NICK_OPERATOR(Floats, operator*, v_mul)
NICK_OPERATOR(Ints, operator+, v_add)
NICK_OPERATOR(Ints, operator-, v_sub)
NICK_OPERATOR(Ints, operator*, v_mul)
#undef NICK_OPERATOR

inline Floats fabs(const Floats& a)
{
    return v_abs(a.lanes);
}

/// a * b - c, fused where the processor can.
inline Floats mulSub(const Floats& a, const Floats& b, const Floats& c)
{
#if CV_SIMD512
    return v_float32(_mm512_fmsub_ps(a.lanes.val, b.lanes.val, c.lanes.val));
#elif CV_AVX2 && CV_FMA3
    return v_float32(_mm256_fmsub_ps(a.lanes.val, b.lanes.val, c.lanes.val));
#else
    return a * b - c;
#endif
}

/// For factors from 0 to 32767.
inline Ints shortProduct(const Ints& a, const Ints& b)
{
#if CV_SSE2
    return v_dotprod(v_reinterpret_as_s16(a.lanes), v_reinterpret_as_s16(b.lanes));
#else
    return a * b;
#endif
}

inline Floats to_float(const Ints& a)
{
    return v_cvt_f32(a.lanes);
}

inline Ints truncated(const Floats& a)
{
    return v_trunc(a.lanes);
}

inline Ints bits_of(const Floats& a)
{
    return v_reinterpret_as_s32(a.lanes);
}

inline Floats with_bits(const Ints& a)
{
    return v_reinterpret_as_f32(a.lanes);
}

#if CV_SIMD512
/// The result of a comparison stays in a mask register.
using LaneMask = __mmask16;

inline LaneMask operator>(const Floats& a, const Floats& b)
{
    return _mm512_cmp_ps_mask(a.lanes.val, b.lanes.val, _CMP_GT_OQ);
}

/// Byte j of each lane is 255 where the j-th mask is set, and 0 elsewhere.
inline v_uint8 masksAsBytes(LaneMask a, LaneMask b, LaneMask c, LaneMask d)
{
    __m512i bytes = _mm512_maskz_mov_epi32(a, _mm512_set1_epi32(0xff));
    bytes = _mm512_mask_or_epi32(bytes, b, bytes, _mm512_set1_epi32(0xff00));
    bytes = _mm512_mask_or_epi32(bytes, c, bytes, _mm512_set1_epi32(0xff0000));
    return v_uint8(_mm512_mask_or_epi32(bytes, d, bytes, _mm512_set1_epi32(~0xffffff)));
}
#else
using LaneMask = v_uint8;

inline LaneMask operator>(const Floats& a, const Floats& b)
{
    return v_reinterpret_as_u8(v_gt(a.lanes, b.lanes));
}

/// Byte j of each lane is 255 where the j-th mask is set, and 0 elsewhere.
inline v_uint8 masksAsBytes(const LaneMask& a, const LaneMask& b, const LaneMask& c, const LaneMask& d)
{
#if CV_AVX2
    const __m256i packed = _mm256_packs_epi16(_mm256_packs_epi32(a.val, b.val), _mm256_packs_epi32(c.val, d.val));
    const __m128i transpose = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return v_uint8(_mm256_shuffle_epi8(packed, _mm256_broadcastsi128_si256(transpose)));
#else
    const v_uint8 evenByte = v_reinterpret_as_u8(pairs(0xff, 0xff));
    return v_select(v_reinterpret_as_u8(pairs(0xffff, 0)), v_select(evenByte, a, b), v_select(evenByte, c, d));
#endif
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
