// SPDX-License-Identifier: Apache-2.0
// Applies a rule to single pixels, whose windows it adds up from the column sums. The sums have to fit 32 bits.
#pragma once

#include "threshold/block_windows.simd.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// Adds up the columns of one window, which are `Lane`s in `Planes` planes.
template <class Lane, int Planes>
class WindowAdder
{
public:
    WindowAdder(int radius, std::ptrdiff_t planeStep) : radius_(radius), whole_((2 * radius + 1) / Planes / LANES)
    {
        for (int i = 0; i < 2 * Planes; i++)
            places_[i] = i % Planes * planeStep * (LANES / WORD_LANES) + i / Planes;
        // The same number of whole vectors leaves at most one more in each plane.
        for (int i = 0; i < Planes; i++)
        {
            const int rest = (2 * radius + Planes - i) / Planes - whole_ * LANES;
            last_[i] = v_reinterpret_as_s32(v_sub_wrap(onesFrom(rest * int{sizeof(Lane)}), vx_setall_u8(1)));
        }
    }

    std::int32_t operator()(const std::int32_t* planes, int x) const
    {
        const std::ptrdiff_t first = x - radius_, *places = places_ + (first & (Planes - 1));
        const Lane* lanes = reinterpret_cast<const Lane*>(planes) + (first >> Planes / 2);
        v_int32 total = vx_setzero_s32();
        const auto add = [&](const v_int32& some) {
            total = sizeof(Lane) == 2 ? v_dotprod(v_reinterpret_as_s16(some), pairs(1, 1), total) : v_add(total, some);
        };
        for (int k = 0; k < whole_; k++, lanes += LANES)
        {
            for (int i = 0; i < Planes; i++)
                add(v_reinterpret_as_s32(vx_load(lanes + places[i])));
        }
        for (int i = 0; i < Planes; i++)
            add(v_and(v_reinterpret_as_s32(vx_load(lanes + places[i])), last_[i]));
        return static_cast<std::int32_t>(v_reduce_sum(v_reinterpret_as_u32(total)));
    }

private:
    static constexpr int LANES = BYTE_LANES / sizeof(Lane);

    std::ptrdiff_t radius_, places_[2 * Planes] = {};
    int whole_;
    v_int32 last_[Planes];
};

/// Pixels that wait for their rule.
struct Settling
{
    std::int32_t pixel[WORD_LANES] = {}, area[WORD_LANES] = {}, sums[3][WORD_LANES] = {};
};

/// Gives the result of each pixel in its lane. It rounds the sums as the walker does.
template <SumKind Kind, class Rule>
NICK_FLATTEN v_uint8 decideSingles(const Settling& waiting, const Decision& decision)
{
    BlockWindows block;
    block.wrappedS[0] = vx_load(waiting.sums[0]);
    block.wrappedQ[0] = vx_load(waiting.sums[1]);
    block.s[0] = unsignedToFloat(block.wrappedS[0]);
    block.q[0] = unsignedToFloat(block.wrappedQ[0]);
    if constexpr (Kind == BITS_16)
    {
        const v_int32 upper = vx_load(waiting.sums[2]);
        block.wrappedQ[0] = v_add(v_shl<16>(upper), block.wrappedQ[0]);
        block.q[0] = v_muladd(unsignedToFloat(upper), vx_setall_f32(65536.F), block.q[0]);
    }
    const RuleConstants<float>& given = decision.constants;
    const RuleConstants<Floats> constants{given.k, given.signed_k2, given.darkest, given.inverse_range2};
    constexpr bool CENTRES_ON_PIXEL = Rule::READS_SPREAD && Kind == NARROW;
    const LaneMask isPaper = Rule::is_paper(
        windowSums<Kind, CENTRES_ON_PIXEL>(block, 0, vx_load(waiting.pixel), Area(to_float(vx_load(waiting.area)))),
        constants);
    return v_xor(masksAsBytes(isPaper, isPaper, isPaper, isPaper), vx_setall_u8(decision.invert ? 255 : 0));
}

template <class Pixel>
NICK_FLATTEN void settleWith(v_uint8 (*decideSingles)(const Settling&, const Decision&), const RowWindows& row,
                             const int* pixels, int count, const Decision& decision, uchar* dst)
{
    const std::ptrdiff_t step = row.columns.planeStep;
    const int radius = row.radius, last = row.columns.width - 1;
    const WindowAdder<std::int32_t, PHASES> add(radius, step);
    const WindowAdder<short, 2> addPacked(radius, step);
    Settling waiting;
    for (; count > 0; count -= WORD_LANES, pixels += WORD_LANES)
    {
        const int lanes = count < WORD_LANES ? count : WORD_LANES;
        for (int i = 0; i < lanes; i++)
        {
            const int x = pixels[i];
            waiting.pixel[i] = reinterpret_cast<const Pixel*>(row.centre)[x];
            waiting.area[i] = row.rowCount * ((x < radius ? x : radius) + (last - x < radius ? last - x : radius) + 1);
            waiting.sums[0][i] = row.columns.packed ? addPacked(row.columns.planes, x) : add(row.columns.planes, x);
            for (std::ptrdiff_t sum = 1; sum <= int{sizeof(Pixel)}; sum++)
                waiting.sums[sum][i] = add(row.columns.planes + sum * PHASES * step, x);
        }
        uchar results[BYTE_LANES];
        v_store(results, decideSingles(waiting, decision));
        for (std::ptrdiff_t i = 0; i < lanes; i++)
            dst[pixels[i]] = results[PHASES * i];
    }
}

template <class Pixel, class Rule>
void settle(const RowWindows& row, const int* pixels, int count, const Decision& decision, uchar* dst)
{
    const auto rule = sizeof(Pixel) == 2 ? decideSingles<BITS_16, Rule>
                      : row.isNarrow     ? decideSingles<NARROW, Rule>
                                         : decideSingles<WIDE, Rule>;
    settleWith<Pixel>(rule, row, pixels, count, decision, dst);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
