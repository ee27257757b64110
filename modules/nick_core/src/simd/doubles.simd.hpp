// SPDX-License-Identifier: Apache-2.0
// Vectors of doubles with operators. Where the processor has none, as on 32-bit Arm, they have one lane.
#pragma once

#include "support/simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

#if CV_SIMD_64F
constexpr int DOUBLE_LANES = VTraits<v_float64>::max_nlanes;

struct Doubles
{
    Doubles(const v_float64& values) : lanes(values) {}
    Doubles(double value = 0) : lanes(vx_setall_f64(value)) {}

    v_float64 lanes;
};

#define NICK_OPERATION(name, intrinsic)                                                                                \
    inline Doubles name(const Doubles& a, const Doubles& b)                                                            \
    {                                                                                                                  \
        return intrinsic(a.lanes, b.lanes);                                                                            \
    }
NICK_OPERATION(operator+, v_add)
NICK_OPERATION(operator-, v_sub)
NICK_OPERATION(operator*, v_mul)
NICK_OPERATION(operator/, v_div)
NICK_OPERATION(larger, v_max)
NICK_OPERATION(smaller, v_min)
#undef NICK_OPERATION

inline Doubles fabs(const Doubles& a)
{
    return v_abs(a.lanes);
}

/// A bit for each lane.
inline unsigned operator>(const Doubles& a, const Doubles& b)
{
#if CV_SIMD512
    return _mm512_cmp_pd_mask(a.lanes.val, b.lanes.val, _CMP_GT_OQ);
#else
    return v_signmask(v_gt(a.lanes, b.lanes));
#endif
}

inline Doubles loadDoubles(const double* values)
{
    return vx_load(values);
}

inline Doubles loadDoubles(const float* values)
{
    return v_cvt_f64(vx_load_low(values));
}

inline void store(double* values, const Doubles& a)
{
    v_store(values, a.lanes);
}

/// The lanes of `a` and `b` in turn.
inline void zip(const Doubles& a, const Doubles& b, Doubles& first, Doubles& second)
{
#if CV_SIMD512
    first = v_float64(_mm512_permutex2var_pd(a.lanes.val, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), b.lanes.val));
    second = v_float64(_mm512_permutex2var_pd(a.lanes.val, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), b.lanes.val));
#elif CV_AVX2
    const v_float64 even(_mm256_unpacklo_pd(a.lanes.val, b.lanes.val)),
        odd(_mm256_unpackhi_pd(a.lanes.val, b.lanes.val));
    v_recombine(even, odd, first.lanes, second.lanes);
#else
    v_recombine(a.lanes, b.lanes, first.lanes, second.lanes);
#endif
}

/// Of DOUBLE_LANES vectors.
template <int Rounds = DOUBLE_LANES>
CV_ALWAYS_INLINE void transpose(Doubles* rows)
{
    if constexpr (Rounds > 1)
    {
        Doubles zipped[DOUBLE_LANES];
        for (std::ptrdiff_t i = 0; i < DOUBLE_LANES / 2; i++)
            zip(rows[i], rows[i + DOUBLE_LANES / 2], zipped[2 * i], zipped[2 * i + 1]);
        for (int i = 0; i < DOUBLE_LANES; i++)
            rows[i] = zipped[i];
        transpose<Rounds / 2>(rows);
    }
}
#else
constexpr int DOUBLE_LANES = 1;
using Doubles = double;

inline double larger(double a, double b)
{
    return a > b ? a : b;
}

inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

template <class Number>
double loadDoubles(const Number* value)
{
    return *value;
}

inline void store(double* value, double a)
{
    *value = a;
}

inline void transpose(double* /*rows*/) {}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
