// SPDX-License-Identifier: Apache-2.0
// Applies a rule to the windows that the walker yields.
#pragma once

#include "threshold/walker.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

template <class Pixel>
struct DecideJob
{
    RowAreas areas;
    RuleConstants<Floats> constants;
    v_uint8 flip;
    const Pixel* centre;
    uchar* dst;
    int width;
};

template <class Pixel, SumKind Kind, class Rule>
NICK_FLATTEN void decideBlocks(void* opaque, const BlockWindows* first, const BlockWindows* end)
{
    const auto& job = *static_cast<const DecideJob<Pixel>*>(opaque);
    // Copies, which the stores of bytes cannot change.
    RuleConstants<Floats> constants = job.constants;
    const Pixel* const centre = job.centre;
    uchar* const dst = job.dst;
    const auto decide = [&](const BlockWindows& block, auto pixels, const auto& areaOf) {
        const auto isPaper = [&](int phase, const v_int32& p) {
            return Rule::is_paper(windowSums < Kind,
                                  Rule::READS_SPREAD && Kind == NARROW > (block, phase, p, areaOf(phase)), constants);
        };
        return v_xor(masksAsBytes(isPaper(0, pixelsOfPhase<0>(pixels)), isPaper(1, pixelsOfPhase<1>(pixels)),
                                  isPaper(2, pixelsOfPhase<2>(pixels)), isPaper(3, pixelsOfPhase<3>(pixels))),
                     job.flip);
    };
    const BlockWindows* last = end - 1;
    const int rest = job.width - last->x;
    job.areas.forEach(first, rest < BYTE_LANES ? last : end, [&](const BlockWindows& block, const auto& areaOf) {
        v_store(dst + block.x, decide(block, loadBlock(centre + block.x), areaOf));
    });
    if (rest < BYTE_LANES)
    {
        const auto areaOf = [&](int phase) { return job.areas.at(last->x, phase); };
        storeTail(dst + last->x, rest, decide(*last, loadBlock(Tail(centre, job.width).pixels), areaOf));
    }
}

template <class Pixel, class Rule>
void decide(const RowWindows& row, const Span* spans, int count, const Decision& decision, uchar* dst)
{
    const RuleConstants<float>& given = decision.constants;
    DecideJob<Pixel> job{RowAreas(row),
                         {given.k, given.signed_k2, given.darkest, given.inverse_range2},
                         vx_setall_u8(decision.invert ? 255 : 0),
                         reinterpret_cast<const Pixel*>(row.centre),
                         dst,
                         row.columns.width};
    if constexpr (sizeof(Pixel) == 2)
        walk<BITS_16, Rule::READS_SPREAD>(row, spans, count, decideBlocks<Pixel, BITS_16, Rule>, &job);
    else if (row.isNarrow)
        walk<NARROW, Rule::READS_SPREAD>(row, spans, count, decideBlocks<Pixel, NARROW, Rule>, &job);
    else
        walk<WIDE, Rule::READS_SPREAD>(row, spans, count, decideBlocks<Pixel, WIDE, Rule>, &job);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
