// SPDX-License-Identifier: Apache-2.0
// Wolf's first pass: the darkest pixel, and the largest variance of the windows that the walker yields.
#pragma once

#include "threshold/walker.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

struct MeasureJob
{
    RowAreas areas;
    float largest;
};

template <SumKind Kind>
NICK_FLATTEN void measureBlocks(void* opaque, const BlockWindows* first, const BlockWindows* end)
{
    // Few windows come near the largest variance so far. The plain float formula rules out the others cheaply, and errs
    // by up to this.
    constexpr float PLAIN_ERROR = (Kind == BITS_16 ? 4294967296.F : 65536.F) / (1 << 20);
    auto& job = *static_cast<MeasureJob*>(opaque);
    const Floats contenderLimit = job.largest - PLAIN_ERROR;
    v_float32 margin = vx_setzero_f32();
    job.areas.forEach(first, end, [&](const BlockWindows& block, const auto& areaOf) {
        const auto marginOf = [&](int phase) {
            WindowSums<Floats> w = windowSums<Kind, false>(block, phase, 0, areaOf(phase));
            return (w.n * w.q - w.s * w.s - contenderLimit * (w.n * w.n)).lanes;
        };
        margin = v_max(margin, v_max(v_max(marginOf(0), marginOf(1)), v_max(marginOf(2), marginOf(3))));
    });
    if (!v_check_any(v_gt(margin, vx_setzero_f32())))
        return;
    v_float32 largest = vx_setall_f32(job.largest);
    job.areas.forEach(first, end, [&](const BlockWindows& block, const auto& areaOf) {
        for (int phase = 0; phase < PHASES; phase++)
        {
            WindowSums<Floats> w = windowSums<Kind, false>(block, phase, 0, areaOf(phase));
            largest = v_max(largest, v_and((w.spread * w.inverse_n2).lanes, v_gt(w.n.lanes, vx_setzero_f32())));
        }
    });
    job.largest = v_reduce_max(largest);
}

template <class Pixel>
void measure(const RowWindows& row, const Span* spans, int count, Extremes& extremes)
{
    MeasureJob job{RowAreas(row), static_cast<float>(extremes.variance)};
    if constexpr (sizeof(Pixel) == 2)
        walk<BITS_16, true>(row, spans, count, measureBlocks<BITS_16>, &job);
    else if (row.isNarrow)
        walk<NARROW, true>(row, spans, count, measureBlocks<NARROW>, &job);
    else
        walk<WIDE, true>(row, spans, count, measureBlocks<WIDE>, &job);
    extremes.variance = job.largest;

    const auto* pixels = reinterpret_cast<const Pixel*>(row.centre);
    Pixel darkest = pixels[0];
    for (int x = 0; x < row.columns.width; x++)
        darkest = pixels[x] < darkest ? pixels[x] : darkest;
    extremes.darkest = darkest < extremes.darkest ? darkest : extremes.darkest;
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
