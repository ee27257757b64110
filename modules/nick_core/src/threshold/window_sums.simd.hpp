// SPDX-License-Identifier: Apache-2.0
// Window sums along a row, from column sums, one block of pixels at a time.
//
// Lane i of phase j belongs to pixel PHASES * i + j of the block. Neighbouring pixels thus sit in the same lane of
// different vectors, and one scan across the lanes serves all four phases.
#pragma once

#include "support/simd/intrinsics.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

inline v_int32 highHalf(const v_int32& v)
{
    return v_shr<16>(v);
}

inline v_int32 lowHalf(const v_int32& v)
{
    return v_and(v, vx_setall_s32(0xffff));
}

inline v_int32 signedLowHalf(const v_int16& v)
{
#if CV_SSE2
    return v_dotprod(v, pairs(1, 0));
#else
    return highHalf(v_shl<16>(v_reinterpret_as_s32(v)));
#endif
}

/// Where the columns that enter and leave the windows of each phase are in the planes of one sum.
class WindowEdges
{
public:
    WindowEdges(int radius, std::ptrdiff_t planeStep) : radius_(radius), planeStep_(planeStep) {}

    template <int Phase>
    v_int32 enters(const std::int32_t* block) const
    {
        return vx_load(block + place(Phase + radius_));
    }

    template <int Phase>
    v_int32 change(const std::int32_t* block) const
    {
        return v_sub(enters<Phase>(block), vx_load(block + place(Phase - radius_ - 1)));
    }

private:
    std::ptrdiff_t place(std::ptrdiff_t x) const { return (x & (PHASES - 1)) * planeStep_ + (x >> 2); }

    std::ptrdiff_t radius_;
    std::ptrdiff_t planeStep_;
};

/// The same for sums that are packed into 16 bits. Two phases come from one load.
class PackedEdges
{
public:
    PackedEdges(int radius, std::ptrdiff_t planeStep) : radius_(radius), planeStep_(planeStep) {}

    template <int Phase>
    v_int32 enters(const std::int32_t* block) const
    {
        return half<Phase / 2>(load(block, Phase % 2 + radius_));
    }

    template <int Phase>
    v_int32 change(const std::int32_t* block) const
    {
        return half<Phase / 2>(v_sub_wrap(load(block, Phase % 2 + radius_), load(block, Phase % 2 - radius_ - 1)));
    }

private:
    v_int16 load(const std::int32_t* block, std::ptrdiff_t x) const
    {
        return vx_load(reinterpret_cast<const short*>(block + (x & 1) * planeStep_) + (x >> 1));
    }

    template <int Upper>
    static v_int32 half(const v_int16& both)
    {
        return Upper == 1 ? highHalf(v_reinterpret_as_s32(both)) : signedLowHalf(both);
    }

    std::ptrdiff_t radius_;
    std::ptrdiff_t planeStep_;
};

/// high * 65536 + low. Both terms are exact, so the result is the correctly rounded integer, fused or not.
inline v_float32 joinHalves(const v_int32& high, const v_int32& low)
{
    return v_muladd(v_cvt_f32(high), vx_setall_f32(65536.f), v_cvt_f32(low));
}

inline v_float32 unsignedToFloat(const v_int32& v)
{
#if CV_SIMD512
    return v_float32(_mm512_cvtepu32_ps(v.val));
#elif CV_NEON
    return v_float32(vcvtq_f32_u32(vreinterpretq_u32_s32(v.val)));
#else
    return joinHalves(v_reinterpret_as_s32(v_shr<16>(v_reinterpret_as_u32(v))), lowHalf(v));
#endif
}

/// An exact sum, as its lowest 32 bits and as the nearest float.
struct Sum
{
    v_int32 wrapped;
    v_float32 rounded;
};

/** The running sum of a window that has at most `Bits` bits: 31, 32 or 40.

advance() adds the change over the four pixels of each lane and gives the sums of the last phase. The other phases
are found by taking changes back off. */
template <int Bits>
class RunningSum
{
public:
    void add(const v_int32& columns) { carry_ = v_add(carry_, columns); }
    void start() { carry_ = broadcastLast(prefixSum(carry_)); }

    v_int32 advance(const v_int32& change)
    {
        const v_int32 sum = v_add(prefixSum(change), carry_);
        carry_ = broadcastLast(sum);
        return sum;
    }

    Sum whole(const v_int32& sum) const { return {sum, Bits == 31 ? v_cvt_f32(sum) : unsignedToFloat(sum)}; }

private:
    v_int32 carry_ = vx_setzero_s32();
};

/// Keeps the bits from 16 up in a sum of their own. What advance() returns is relative to that.
template <>
class RunningSum<40>
{
public:
    void add(const v_int32& columns)
    {
        highCarry_ = v_add(highCarry_, highHalf(columns));
        lowCarry_ = v_add(lowCarry_, lowHalf(columns));
    }

    void start()
    {
        highCarry_ = broadcastLast(prefixSum(highCarry_));
        lowCarry_ = broadcastLast(prefixSum(lowCarry_));
    }

    v_int32 advance(const v_int32& change)
    {
        high_ = v_add(prefixSum(highHalf(change)), highCarry_);
        const v_int32 low = v_add(prefixSum(lowHalf(change)), lowCarry_);
        highCarry_ = broadcastLast(v_add(high_, highHalf(low)));
        lowCarry_ = broadcastLast(lowHalf(low));
        return low;
    }

    Sum whole(const v_int32& low) const
    {
        return {v_add(v_shl<16>(high_), low), joinHalves(v_add(high_, highHalf(low)), lowHalf(low))};
    }

private:
    v_int32 highCarry_ = vx_setzero_s32();
    v_int32 lowCarry_ = vx_setzero_s32();
    v_int32 high_ = vx_setzero_s32();
};

/// The sum of the window that is centred on the pixel to the left of `begin`.
template <int Bits, class Edges>
CV_ALWAYS_INLINE RunningSum<Bits> startAt(int begin, const std::int32_t* columns, const Edges& edges, int radius)
{
    static constexpr std::int32_t LANE_PIXELS[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    static_assert(sizeof(LANE_PIXELS) >= sizeof(v_int32));

    RunningSum<Bits> sum;
    const int first = begin - radius - 1 < 0 ? -radius : begin - 2 * radius - 1;
    const std::int32_t* block = columns + begin / PHASES - WORD_LANES;
    int x = begin - BYTE_LANES;
    for (; x > first; x -= BYTE_LANES, block -= WORD_LANES)
        sum.add(v_add(v_add(edges.template enters<0>(block), edges.template enters<1>(block)),
                      v_add(edges.template enters<2>(block), edges.template enters<3>(block))));
    const v_int32 behindFirst = v_add(vx_load(LANE_PIXELS), vx_setall_s32(x - first));
    const auto inWindow = [&](int phase, const v_int32& column) {
        return v_and(column, v_gt(behindFirst, vx_setall_s32(-phase - 1)));
    };
    sum.add(v_add(v_add(inWindow(0, edges.template enters<0>(block)), inWindow(1, edges.template enters<1>(block))),
                  v_add(inWindow(2, edges.template enters<2>(block)), inWindow(3, edges.template enters<3>(block)))));
    sum.start();
    return sum;
}

/// How the windows of a block differ from those on their left.
class Changes
{
public:
    Changes(const v_int32& first, const v_int32& second, const v_int32& third, const v_int32& fourth)
        : after2_(fourth), after1_(v_add(fourth, third)), after0_(v_add(after1_, second)), all_(v_add(after0_, first))
    {}

    template <class Edges>
    CV_ALWAYS_INLINE Changes(const std::int32_t* block, const Edges& edges)
        : Changes(edges.template change<0>(block), edges.template change<1>(block), edges.template change<2>(block),
                  edges.template change<3>(block))
    {}

    /// Moves `sum` over the block, and calls `take(phase, Sum)` with the window sums of each phase.
    template <int Bits, class Take>
    CV_ALWAYS_INLINE void addTo(RunningSum<Bits>& sum, const Take& take) const
    {
        const v_int32 last = sum.advance(all_);
        take(0, sum.whole(v_sub(last, after0_)));
        take(1, sum.whole(v_sub(last, after1_)));
        take(2, sum.whole(v_sub(last, after2_)));
        take(3, sum.whole(last));
    }

private:
    v_int32 after2_, after1_, after0_, all_;
};

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
