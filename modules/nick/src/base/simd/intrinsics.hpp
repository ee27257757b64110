// SPDX-License-Identifier: Apache-2.0
// Universal intrinsics for *.simd.hpp files, in the function style (v_add, VTraits) on every OpenCV from 4.6.
//
// A *.simd.hpp file is compiled once per instruction set. It must not use Mat or the STL: the linker could pick its
// AVX2 copy of an inline function for the whole library.
#pragma once

#include <cstring>

#include <opencv2/core/version.hpp>

#ifdef __OPENCV_BUILD
#include <opencv2/core/hal/intrin.hpp>
#else
#include <opencv2/core/simd_intrinsics.hpp>
#endif

#include "base/simd/dispatch.hpp"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The vector code reads four pixels as one little-endian word."
#endif

// For plain loops that the compiler is to vectorise: their iterations do not alias, and their calls must be inlined.
#if defined(__clang__)
#define NICK_INDEPENDENT_ITERATIONS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define NICK_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#else
#define NICK_INDEPENDENT_ITERATIONS
#endif
#ifdef __GNUC__
#define NICK_FLATTEN __attribute__((flatten))
#else
#define NICK_FLATTEN
#endif

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7
template <class V>
struct VTraits
{
    static constexpr int max_nlanes = V::nlanes;
};

#define NICK_OPERATOR_AS_FUNCTION(name, op)                                                                            \
    template <class V>                                                                                                 \
    inline V name(const V& a, const V& b)                                                                              \
    {                                                                                                                  \
        return a op b;                                                                                                 \
    }
NICK_OPERATOR_AS_FUNCTION(v_add, +)
NICK_OPERATOR_AS_FUNCTION(v_sub, -)
NICK_OPERATOR_AS_FUNCTION(v_mul, *)
NICK_OPERATOR_AS_FUNCTION(v_div, /)
NICK_OPERATOR_AS_FUNCTION(v_and, &)
NICK_OPERATOR_AS_FUNCTION(v_or, |)
NICK_OPERATOR_AS_FUNCTION(v_xor, ^)
NICK_OPERATOR_AS_FUNCTION(v_gt, >)
#undef NICK_OPERATOR_AS_FUNCTION
#endif

#if CV_AVX2
constexpr const char* INSTRUCTION_SET = "AVX2";
#elif CV_SSE2
constexpr const char* INSTRUCTION_SET = "SSE2";
#elif CV_NEON
constexpr const char* INSTRUCTION_SET = "NEON";
#else
constexpr const char* INSTRUCTION_SET = "generic";
#endif

constexpr int WORD_LANES = VTraits<v_int32>::max_nlanes;
constexpr int BYTE_LANES = VTraits<v_uint8>::max_nlanes;

/// Asks for a cache line in the second level: the first is needed for the sums.
inline void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
#endif
}

/// Loads the last pixels of a row without reading past it.
inline v_uint8 loadTail(const uchar* pixels, int count)
{
    uchar block[BYTE_LANES] = {};
    std::memcpy(block, pixels, count);
    return vx_load(block);
}

inline void storeTail(uchar* pixels, int count, const v_uint8& values)
{
    uchar block[BYTE_LANES];
    v_store(block, values);
    std::memcpy(pixels, block, count);
}

inline v_int16 evenBytes(const v_uint8& v)
{
    return v_and(v_reinterpret_as_s16(v), vx_setall_s16(0xff));
}

inline v_int16 oddBytes(const v_uint8& v)
{
    return v_reinterpret_as_s16(v_shr<8>(v_reinterpret_as_u16(v)));
}

/// The same two 16-bit values in each 32-bit lane.
inline v_int16 pairs(int low, int high)
{
    return v_reinterpret_as_s16(vx_setall_s32(high << 16 | low));
}

#if CV_AVX2 && !CV_SIMD512
// The universal forms cross the 128-bit halves at every step, and v_broadcast_element tests a static's guard.
inline v_int32 prefixSum(const v_int32& v)
{
    __m256i sum = _mm256_add_epi32(v.val, _mm256_slli_si256(v.val, 4));
    sum = _mm256_add_epi32(sum, _mm256_slli_si256(sum, 8));
    const __m256i totals = _mm256_shuffle_epi32(sum, 0xff);
    return v_int32(_mm256_add_epi32(sum, _mm256_permute2x128_si256(totals, totals, 0x08)));
}

inline v_int32 broadcastLast(const v_int32& v)
{
    const __m256i lasts = _mm256_shuffle_epi32(v.val, 0xff);
    return v_int32(_mm256_permute2x128_si256(lasts, lasts, 0x11));
}
#else
/// Each lane becomes the sum of itself and the lanes below it.
template <int Shift = 1>
inline v_int32 prefixSum(const v_int32& v)
{
    if constexpr (Shift < WORD_LANES)
        return prefixSum<2 * Shift>(v_add(v, v_rotate_left<Shift>(v)));
    else
        return v;
}

inline v_int32 broadcastLast(const v_int32& v)
{
    return v_broadcast_element<WORD_LANES - 1>(v);
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
