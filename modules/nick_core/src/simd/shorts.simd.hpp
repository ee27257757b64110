// SPDX-License-Identifier: Apache-2.0
// A vector of 16-bit integers with the operators of an int, so that one source serves a kernel and the CPU.
#pragma once

#include "support/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

constexpr int SHORT_LANES = VTraits<v_int16>::max_nlanes;

struct Shorts
{
    Shorts(const v_int16& values) : lanes(values) {}
    Shorts(int value) : lanes(vx_setall_s16(static_cast<short>(value))) {}

    v_int16 lanes;
};

#define NICK_ON_SHORTS(name, intrinsic)                                                                                \
    inline Shorts name(const Shorts& a, const Shorts& b)                                                               \
    {                                                                                                                  \
        return intrinsic(a.lanes, b.lanes);                                                                            \
    }
NICK_ON_SHORTS(operator+, v_add_wrap)
NICK_ON_SHORTS(operator-, v_sub_wrap)
NICK_ON_SHORTS(operator*, v_mul_wrap)
NICK_ON_SHORTS(operator&, v_and)
NICK_ON_SHORTS(operator|, v_or)
NICK_ON_SHORTS(operator^, v_xor)
NICK_ON_SHORTS(min, v_min)
NICK_ON_SHORTS(max, v_max)
NICK_ON_SHORTS(above, v_gt)
NICK_ON_SHORTS(scaled, v_mul_hi)
#undef NICK_ON_SHORTS

inline Shorts operator>>(const Shorts& a, int bits)
{
#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 9
    return a.lanes >> bits;
#else
    return v_shr(a.lanes, bits);
#endif
}

inline Shorts pick(const Shorts& mask, const Shorts& a, const Shorts& b)
{
    return v_select(mask.lanes, a.lanes, b.lanes);
}

inline bool any(const Shorts& mask)
{
    return v_check_any(mask.lanes);
}

/// a * b / c, rounded down and saturated. Floats give the exact answer, since a * b must be below 2^22.
inline Shorts mulDiv(const Shorts& a, const Shorts& b, const Shorts& c)
{
    v_int32 products[2], divisors[2];
    v_mul_expand(a.lanes, b.lanes, products[0], products[1]);
    v_expand(c.lanes, divisors[0], divisors[1]);
    const auto half = [&](int i) { return v_trunc(v_div(v_cvt_f32(products[i]), v_cvt_f32(divisors[i]))); };
    return v_pack(half(0), half(1));
}

inline Shorts load(const uchar* bytes)
{
    return v_reinterpret_as_s16(vx_load_expand(bytes));
}

inline Shorts load(const short* values)
{
    return vx_load(values);
}

inline void store(uchar* bytes, const Shorts& values)
{
    v_pack_u_store(bytes, values.lanes);
}

inline void store(schar* bytes, const Shorts& values)
{
    v_pack_store(bytes, values.lanes);
}

inline void store(short* to, const Shorts& values)
{
    v_store(to, values.lanes);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
