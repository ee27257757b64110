// SPDX-License-Identifier: Apache-2.0
// The walker: goes along spans of a row, and yields the sums of their windows. It knows no rule.
//
// It yields a few blocks at a time, through memory. So each width of sums and each rule is compiled once, not once for
// each pair of them, and neither loop runs out of registers.
#pragma once

#include "threshold/block_windows.simd.hpp"
#include "threshold/window_sums.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// Receives the blocks from `first` up to `end`, from left to right.
using Visitor = void (*)(void* job, const BlockWindows* first, const BlockWindows* end);

/** The sums of a window have at most `SumBits` bits, and those of its squares, or of their halves if it is `Is16Bit`,
`SquareBits`. `Wrapped` and `Rounded` say which members of BlockWindows are wanted. */
template <bool Is16Bit, int SumBits, int SquareBits, bool Wrapped, bool Rounded, class SumEdges = WindowEdges>
NICK_FLATTEN void walkSpans(const RowWindows& row, const Span* spans, int count, Visitor visit, void* job)
{
    // A batch should leave the first-level cache to the column sums.
    constexpr int BATCH = 512 / BYTE_LANES;
    const std::ptrdiff_t sumStep = PHASES * row.columns.planeStep;
    const std::int32_t* const planes = row.columns.planes;
    const SumEdges sumEdges(row.radius, row.columns.planeStep);
    const WindowEdges edges(row.radius, row.columns.planeStep);
    const uchar* const ahead = row.ahead;
    const size_t aheadBytes = row.aheadBytes;
    BlockWindows batch[BATCH];
    BlockWindows* block = batch;
    const auto into = [](v_int32* wrapped, v_float32* rounded) {
        return [=](int phase, Sum sum) {
            if constexpr (Wrapped)
                wrapped[phase] = sum.wrapped;
            if constexpr (Rounded)
                rounded[phase] = sum.rounded;
        };
    };
    const auto addUpperHalf = [&](int phase, Sum upper) {
        if constexpr (Wrapped)
            block->wrappedQ[phase] = v_add(v_shl<16>(upper.wrapped), block->wrappedQ[phase]);
        block->q[phase] = v_muladd(upper.rounded, vx_setall_f32(65536.F), block->q[phase]);
    };
    for (const Span* span = spans; span != spans + count; span++)
    {
        auto sum = startAt<SumBits>(span->begin, planes, sumEdges, row.radius);
        auto square = startAt<SquareBits>(span->begin, planes + sumStep, edges, row.radius);
        auto upperSquare = Is16Bit ? startAt<SquareBits>(span->begin, planes + 2 * sumStep, edges, row.radius) : square;
        for (size_t x = span->begin, end = span->end; x < end;)
        {
            const size_t room = (batch + BATCH - block) * BYTE_LANES, stop = end - x < room ? end : x + room;
            for (const std::int32_t* columns = planes + x / PHASES; x < stop; x += BYTE_LANES, columns += WORD_LANES)
            {
                block->x = static_cast<int>(x);
                for (size_t line = 0; line < aheadBytes * BYTE_LANES; line += 64)
                    prefetch(ahead + x * aheadBytes + line);
                Changes(columns, sumEdges).addTo(sum, into(block->wrappedS, block->s));
                Changes(columns + sumStep, edges).addTo(square, into(block->wrappedQ, block->q));
                if constexpr (Is16Bit)
                    Changes(columns + 2 * sumStep, edges).addTo(upperSquare, addUpperHalf);
                block++;
            }
            if (block == batch + BATCH)
            {
                visit(job, batch, block);
                block = batch;
            }
        }
    }
    if (block != batch)
        visit(job, batch, block);
}

/// Walks with the cheapest sums that hold the image's largest window, for a visitor that reads them as `Kind`.
template <SumKind Kind, bool WithSpread>
void walk(const RowWindows& row, const Span* spans, int count, Visitor visit, void* job)
{
    const auto with = [&](auto* walker) { walker(row, spans, count, visit, job); };
    if constexpr (Kind == NARROW)
        with(row.columns.packed ? walkSpans<false, 31, 31, true, false, PackedEdges>
                                : walkSpans<false, 31, 31, true, false>);
    else if constexpr (Kind == BITS_16)
        with(row.maxArea <= INT32_MAX / UINT16_MAX ? walkSpans<true, 31, 31, WithSpread, true>
                                                   : walkSpans<true, 40, 40, WithSpread, true>);
    else if (row.maxArea <= MAX_AREA_32_BITS)
        with(walkSpans<false, 31, 32, WithSpread, true>);
    else if (row.maxArea <= INT32_MAX / UINT8_MAX)
        with(walkSpans<false, 31, 40, WithSpread, true>);
    else
        with(walkSpans<false, 32, 40, WithSpread, true>);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
