// SPDX-License-Identifier: Apache-2.0
// NICK's decision for a span of a row.
#pragma once

#include "threshold/rule.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/** NICK's decision for pixels p whose windows have n pixels, the sum s and the sum of squares q; see rule.hpp.
opencl/rule.cl rounds the same products, which is what makes the bytes equal. */
template <bool ExactProduct>
inline v_uint8 aboveThreshold(const v_float32& p, const v_float32& s, const v_float32& q, const v_float32& minusN,
                              const v_float32& signedK2)
{
    // Fusing changes nothing as long as p * n needs no rounding.
    const v_float32 minusD = ExactProduct ? v_muladd(p, minusN, s) : v_add(v_mul(p, minusN), s);
    const v_float32 spread = v_sub(v_mul(v_mul(minusN, minusN), q), v_mul(s, s));
    return v_reinterpret_as_u8(v_gt(v_mul(v_mul(minusD, v_abs(minusD)), minusN), v_mul(signedK2, spread)));
}

template <int Phase>
inline v_float32 pixelsOfPhase(const v_uint8& block)
{
    v_uint32 words = v_reinterpret_as_u32(block);
    if constexpr (Phase > 0)
        words = v_shr<8 * Phase>(words);
    if constexpr (Phase < PHASES - 1)
        words = v_and(words, vx_setall_u32(0xff));
    return v_cvt_f32(v_reinterpret_as_s32(words));
}

/// Thresholds consecutive blocks of one row.
template <int SumBits, int SquareBits>
class BlockDecider
{
public:
    CV_ALWAYS_INLINE BlockDecider(int begin, const ColumnSums& columns, const RowWindow& window)
        : sums_(columns.sums), squares_(columns.squares), columnCounts_(window.columnCounts),
          planeStep_(columns.planeStep), edges_(window.radius, columns.planeStep),
          sum_(startAt<SumBits>(begin, sums_, edges_, window.radius)),
          square_(startAt<SquareBits>(begin, squares_, edges_, window.radius)),
          minusRows_(vx_setall_f32(static_cast<float>(-window.rowCount))),
          minusArea_(vx_setall_f32(static_cast<float>(-window.rowCount * (2 * window.radius + 1)))),
          signedK2_(vx_setall_f32(window.signedK2)), flip_(vx_setall_u8(window.invert ? 255 : 0))
    {}

    /// `Clipped` says whether a window of the block at `x` may cross the left or right edge.
    template <bool Clipped>
    CV_ALWAYS_INLINE v_uint8 next(size_t x, const v_uint8& pixels)
    {
        const size_t lane = x / PHASES;
        v_float32 s[PHASES], q[PHASES];
        slideRight(sum_, sums_ + lane, edges_, s);
        slideRight(square_, squares_ + lane, edges_, q);
        const auto above = [&](int j, const v_float32& p) {
            const v_float32 minusN =
                Clipped ? v_mul(vx_load(columnCounts_ + j * planeStep_ + lane), minusRows_) : minusArea_;
            return aboveThreshold<SquareBits == 31>(p, s[j], q[j], minusN, signedK2_);
        };
        const v_uint8 evenByte = v_reinterpret_as_u8(pairs(0xff, 0xff));
        const v_uint8 low = v_select(evenByte, above(0, pixelsOfPhase<0>(pixels)), above(1, pixelsOfPhase<1>(pixels)));
        const v_uint8 high = v_select(evenByte, above(2, pixelsOfPhase<2>(pixels)), above(3, pixelsOfPhase<3>(pixels)));
        return v_xor(v_select(v_reinterpret_as_u8(pairs(0xffff, 0)), low, high), flip_);
    }

private:
    const std::int32_t* sums_;
    const std::int32_t* squares_;
    const float* columnCounts_;
    std::ptrdiff_t planeStep_;
    WindowEdges edges_;
    RunningSum<SumBits> sum_;
    RunningSum<SquareBits> square_;
    v_float32 minusRows_;
    v_float32 minusArea_;
    v_float32 signedK2_;
    v_uint8 flip_;
};

template <int SumBits, int SquareBits>
void decideSpan(const uchar* centre, uchar* dst, int begin, int end, const ColumnSums& columns, const RowWindow& window)
{
    BlockDecider<SumBits, SquareBits> decider(begin, columns, window);
    const std::ptrdiff_t radius = window.radius;
    const std::ptrdiff_t last = end - BYTE_LANES;
    const std::ptrdiff_t lastInside = columns.width - radius < end ? columns.width - radius - BYTE_LANES : last;
    std::ptrdiff_t x = begin;
    for (; x < radius && x <= last; x += BYTE_LANES)
        v_store(dst + x, decider.template next<true>(x, vx_load(centre + x)));
    for (; x <= lastInside; x += BYTE_LANES)
        v_store(dst + x, decider.template next<false>(x, vx_load(centre + x)));
    for (; x <= last; x += BYTE_LANES)
        v_store(dst + x, decider.template next<true>(x, vx_load(centre + x)));
    if (const int rest = static_cast<int>(end - x); rest > 0)
        storeTail(dst + x, rest, decider.template next<true>(x, loadTail(centre + x, rest)));
}

inline void decide(const uchar* centre, uchar* dst, int begin, int end, const ColumnSums& columns,
                   const RowWindow& window)
{
    if (window.maxArea <= INT32_MAX / MAX_SQUARE)
        decideSpan<31, 31>(centre, dst, begin, end, columns, window);
    else if (window.maxArea <= MAX_AREA_32_BITS)
        decideSpan<31, 32>(centre, dst, begin, end, columns, window);
    else if (window.maxArea <= INT32_MAX / UINT8_MAX)
        decideSpan<31, 40>(centre, dst, begin, end, columns, window);
    else
        decideSpan<32, 40>(centre, dst, begin, end, columns, window);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
