// SPDX-License-Identifier: Apache-2.0
// Window sums along a row, from column sums, one block of pixels at a time.
//
// Lane i of phase j belongs to pixel PHASES * i + j of the block. Neighbouring pixels thus sit in the same lane of
// different vectors, and one scan across the lanes serves all four phases.
#pragma once

#include "base/simd/intrinsics.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// For each phase, where the columns that enter and leave the window are in a ColumnSums array.
struct WindowEdges
{
    WindowEdges(int radius, std::ptrdiff_t planeStep)
    {
        const auto position = [planeStep](int x) { return (x & (PHASES - 1)) * planeStep + (x >> 2); };
        for (int j = 0; j < PHASES; j++)
        {
            entering[j] = position(j + radius);
            leaving[j] = position(j - radius - 1);
        }
    }

    v_int32 enters(const std::int32_t* block, int phase) const { return vx_load(block + entering[phase]); }

    v_int32 change(const std::int32_t* block, int phase) const
    {
        return v_sub(enters(block, phase), vx_load(block + leaving[phase]));
    }

    std::ptrdiff_t entering[PHASES];
    std::ptrdiff_t leaving[PHASES];
};

inline v_int32 highHalf(const v_int32& v)
{
    return v_shr<16>(v);
}

inline v_int32 lowHalf(const v_int32& v)
{
    return v_and(v, vx_setall_s32(0xffff));
}

/// high * 65536 + low. Both terms are exact, so the result is the correctly rounded integer, fused or not.
inline v_float32 joinHalves(const v_int32& high, const v_int32& low)
{
    return v_muladd(v_cvt_f32(high), vx_setall_f32(65536.f), v_cvt_f32(low));
}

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

    v_float32 toFloat(const v_int32& sum) const
    {
        if constexpr (Bits == 31)
            return v_cvt_f32(sum);
        else
            return joinHalves(v_reinterpret_as_s32(v_shr<16>(v_reinterpret_as_u32(sum))), lowHalf(sum));
    }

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

    v_float32 toFloat(const v_int32& low) const { return joinHalves(v_add(high_, highHalf(low)), lowHalf(low)); }

private:
    v_int32 highCarry_ = vx_setzero_s32();
    v_int32 lowCarry_ = vx_setzero_s32();
    v_int32 high_ = vx_setzero_s32();
};

/// The sum of the window that is centred on the pixel ahead of `begin`: the columns that were the last to enter it.
template <int Bits>
inline RunningSum<Bits> startAt(int begin, const std::int32_t* columns, const WindowEdges& edges, int radius)
{
    static constexpr std::int32_t LANE_PIXELS[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    static_assert(sizeof(LANE_PIXELS) >= sizeof(v_int32));

    RunningSum<Bits> sum;
    const int first = begin - radius - 1 < 0 ? -radius : begin - 2 * radius - 1;
    const std::int32_t* block = columns + begin / PHASES - WORD_LANES;
    int x = begin - BYTE_LANES;
    for (; x > first; x -= BYTE_LANES, block -= WORD_LANES)
        sum.add(v_add(v_add(edges.enters(block, 0), edges.enters(block, 1)),
                      v_add(edges.enters(block, 2), edges.enters(block, 3))));
    v_int32 rest = vx_setzero_s32();
    for (int j = 0; j < PHASES; j++)
        rest = v_add(rest, v_and(edges.enters(block, j), v_gt(vx_load(LANE_PIXELS), vx_setall_s32(first - x - j - 1))));
    sum.add(rest);
    sum.start();
    return sum;
}

/// Moves `sum` over one block and gives the window sums of its pixels, correctly rounded.
template <int Bits>
CV_ALWAYS_INLINE void slideRight(RunningSum<Bits>& sum, const std::int32_t* block, const WindowEdges& edges,
                                 v_float32 (&windows)[PHASES])
{
    const v_int32 after2 = edges.change(block, 3);
    const v_int32 after1 = v_add(after2, edges.change(block, 2));
    const v_int32 after0 = v_add(after1, edges.change(block, 1));
    const v_int32 last = sum.advance(v_add(after0, edges.change(block, 0)));
    windows[0] = sum.toFloat(v_sub(last, after0));
    windows[1] = sum.toFloat(v_sub(last, after1));
    windows[2] = sum.toFloat(v_sub(last, after2));
    windows[3] = sum.toFloat(last);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
