// SPDX-License-Identifier: Apache-2.0
// Universal intrinsics for *.simd.hpp files, in the function style (v_add, VTraits) on every OpenCV from 4.6.
//
// A *.simd.hpp file is compiled once per instruction set. It must not use Mat or the STL: the linker could pick its
// AVX2 copy of an inline function for the whole library.
#pragma once

#include <cstring>

#include <opencv2/core/version.hpp>

#if defined(__AVX512F__) && defined(__GNUC__) && __GNUC__ == 12
// This compiler warns of its own intrinsics (GCC bug 105593).
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#if !defined(__SSE2__) && !defined(__ARM_NEON) && !defined(_MSC_VER)
#include <opencv2/core/utility.hpp> // OpenCV's intrinsics in plain C++ need it, and do not include it
#endif
#ifdef __OPENCV_BUILD
#include <opencv2/core/hal/intrin.hpp>
#else
#include <opencv2/core/simd_intrinsics.hpp>
#endif

#include "support/simd/dispatch.hpp"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The vector code reads four pixels as one little-endian word."
#endif

// Hints for hot loops: inline every call of a function, and unroll the loop that follows.
#ifdef __GNUC__
#define NICK_FLATTEN __attribute__((flatten))
#define NICK_UNROLL_4 _Pragma("GCC unroll 4")
#define NICK_UNROLL_8 _Pragma("GCC unroll 8")
#else
#define NICK_FLATTEN
#define NICK_UNROLL_4
#define NICK_UNROLL_8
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
NICK_OPERATOR_AS_FUNCTION(v_eq, ==)
#undef NICK_OPERATOR_AS_FUNCTION
#endif

#if CV_SIMD512
constexpr const char* INSTRUCTION_SET = "AVX512";
#elif CV_AVX2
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

/// Prefetches into the L2 cache only, because the running sums need the L1 cache. GCC drops a call of this that it has
/// not inlined early.
CV_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
#endif
}

/// Loads the last pixels of a row, fewer than a vector's, without reading past it.
inline v_uint8 loadTail(const uchar* pixels, int count)
{
#if CV_SIMD512
    return v_uint8(_mm512_maskz_loadu_epi8((1ULL << count) - 1, pixels));
#else
    uchar block[BYTE_LANES] = {};
    std::memcpy(block, pixels, count);
    return vx_load(block);
#endif
}

inline void storeTail(uchar* pixels, int count, const v_uint8& values)
{

#if CV_SIMD512
    _mm512_mask_storeu_epi8(pixels, ~0ULL >> (BYTE_LANES - count), values.val);
#else
    uchar block[BYTE_LANES];
    v_store(block, values);
    std::memcpy(pixels, block, count);
#endif
}

/// The lanes from `first` on are 1, and the others 0.
inline v_uint8 onesFrom(int first)
{
    static constexpr struct Table
    {
        constexpr Table()
        {
            for (int i = BYTE_LANES; i < 2 * BYTE_LANES; i++)
                bytes[i] = 1;
        }
        uchar bytes[2 * BYTE_LANES] = {};
    } TABLE;
    return vx_load(TABLE.bytes + BYTE_LANES - first);
}

/// NEON cannot gather one bit of each byte quickly, but it can four.
constexpr int BITS_PER_BYTE_LANE = CV_NEON ? 4 : 1;

/// Sets bit i * BITS_PER_BYTE_LANE if lane i is 0.
inline uint64 zeroBytes(const v_uint8& v)
{
#if CV_SIMD512
    return _mm512_testn_epi8_mask(v.val, v.val);
#elif CV_NEON
    const uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(vceqq_u8(v.val, vdupq_n_u8(0))), 4);
    return vget_lane_u64(vreinterpret_u64_u8(nibbles), 0) & 0x1111111111111111;
#else
    return static_cast<unsigned>(v_signmask(v_eq(v, vx_setzero_u8())));
#endif
}

/// `bits` must not be 0.
inline int lowestBit(uint64 bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    const auto low = static_cast<unsigned>(bits);
    return low != 0 ? trailingZeros32(low) : 32 + trailingZeros32(static_cast<unsigned>(bits >> 32));
#endif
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

/// The lower half of each lane of `low`, and the upper half of that of `high`.
inline v_uint16 halvesOf(const v_uint32& low, const v_uint32& high)
{
#if CV_SIMD512
    return v_uint16(_mm512_mask_blend_epi16(0xaaaaaaaa, low.val, high.val));
#elif CV_AVX2
    return v_uint16(_mm256_blend_epi16(low.val, high.val, 0xaa));
#else
    return v_reinterpret_as_u16(v_select(vx_setall_u32(0xffff), low, high));
#endif
}

/// Gives the lower halves of the lanes of `a` and `b` in turn, and their upper halves.
inline void transposeHalves(const v_uint32& a, const v_uint32& b, v_uint16& lower, v_uint16& upper)
{
#if CV_NEON
    const uint16x8x2_t both = vtrnq_u16(vreinterpretq_u16_u32(a.val), vreinterpretq_u16_u32(b.val));
    lower = v_uint16(both.val[0]);
    upper = v_uint16(both.val[1]);
#else
    lower = halvesOf(a, v_shl<16>(b));
    upper = halvesOf(v_shr<16>(a), b);
#endif
}

/// OpenCV has no function for a count that is known only at run time.
inline v_uint32 shiftedLeft(const v_uint32& v, int count)
{
#if CV_SIMD512
    return v_uint32(_mm512_sllv_epi32(v.val, _mm512_set1_epi32(count)));
#elif CV_AVX2
    return v_uint32(_mm256_sllv_epi32(v.val, _mm256_set1_epi32(count)));
#elif CV_SSE2
    return v_uint32(_mm_sll_epi32(v.val, _mm_cvtsi32_si128(count)));
#else
    return v_mul(v, vx_setall_u32(1U << count));
#endif
}

/// The lanes of four vectors in order, saturated.
inline v_uint8 packToBytes(const v_int32& a, const v_int32& b, const v_int32& c, const v_int32& d)
{
    // The universal intrinsics would reorder the 128-bit lanes after each of the three packs, where once is enough.
#if CV_SIMD512
    const __m512i packed = _mm512_packus_epi16(_mm512_packs_epi32(a.val, b.val), _mm512_packs_epi32(c.val, d.val));
    return v_uint8(
        _mm512_permutexvar_epi32(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), packed));
#elif CV_AVX2
    const __m256i packed = _mm256_packus_epi16(_mm256_packs_epi32(a.val, b.val), _mm256_packs_epi32(c.val, d.val));
    return v_uint8(_mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
#else
    return v_pack_u(v_pack(a, b), v_pack(c, d));
#endif
}

#if CV_SIMD512
inline v_int32 prefixSum(const v_int32& v)
{
    const __m512i zero = _mm512_setzero_si512();
    __m512i sum = _mm512_add_epi32(v.val, _mm512_slli_epi64(v.val, 32));
    sum = _mm512_add_epi32(sum, _mm512_maskz_shuffle_epi32(0xcccc, sum, _MM_PERM_BBBB));
    sum =
        _mm512_add_epi32(sum, _mm512_maskz_permutexvar_epi32(
                                  0xf0f0, _mm512_setr_epi32(0, 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 0, 11, 11, 11, 11), sum));
    return v_int32(_mm512_add_epi32(sum, _mm512_mask_permutexvar_epi32(zero, 0xff00, _mm512_set1_epi32(7), sum)));
}

inline v_int32 broadcastLast(const v_int32& v)
{
    return v_int32(_mm512_permutexvar_epi32(_mm512_set1_epi32(15), v.val));
}
#elif CV_AVX2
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
    return v_int32(_mm256_permutevar8x32_epi32(v.val, _mm256_set1_epi32(7)));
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
#if CV_NEON
    return v_int32(vdupq_lane_s32(vget_high_s32(v.val), 1));
#else
    return v_broadcast_element<WORD_LANES - 1>(v);
#endif
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
