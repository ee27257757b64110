// SPDX-License-Identifier: Apache-2.0
// The rules of opencl/page_rules.cl on vectors of pixels. OpenCV's dispatcher includes this file once per instruction
// set, so it has no include guard.
#include "flatten/page_rows.hpp"
#include "simd/shorts.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const PageRowOperations& getPageRowOperations();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
namespace {

using namespace rules;
using Value = Shorts;

inline Value ratio(Value a, Value b, Value c)
{
    return min(mulDiv(a, b, c), MAX_CONTRAST);
}

#define RULE CV_ALWAYS_INLINE
#include "opencl/page_rules.cl"
#undef RULE

template <class T>
CV_ALWAYS_INLINE Patch patchAt(const RowTriple<T>& rows, int x)
{
    const T *above = rows.above + x, *here = rows.here + x, *below = rows.below + x;
    return {load(above - 1), load(above),     load(above + 1), load(here - 1), load(here),
            load(here + 1),  load(below - 1), load(below),     load(below + 1)};
}

void addColourRow(const uchar* colour, int channels, BackgroundRow background, uchar* grey, int width)
{
    for (int x = 0; x < width; x += BYTE_LANES)
    {
        const uchar* pixels = colour + static_cast<size_t>(x) * channels;
        uchar tail[4 * BYTE_LANES], blues[BYTE_LANES], reds[BYTE_LANES];
        if (x + BYTE_LANES > width) // the caller's image has no margin
        {
            std::memset(tail, 0, sizeof tail);
            pixels = static_cast<uchar*>(std::memcpy(tail, pixels, static_cast<size_t>(width - x) * channels));
        }
        v_uint8 blue, green, red, alpha;
        if (channels == 3)
            v_load_deinterleave(pixels, blue, green, red);
        else
            v_load_deinterleave(pixels, blue, green, red, alpha);
        v_store(blues, blue);
        v_store(reds, red);
        for (int i = 0, at = x; i < BYTE_LANES; i += SHORT_LANES, at += SHORT_LANES)
        {
            const Background here{load(background.grey + at), load(background.minBlue + at),
                                  load(background.maxBlue + at), load(background.minRed + at),
                                  load(background.maxRed + at)};
            store(grey + at, grey_with_colour(load(grey + at), load(blues + i), load(reds + i), here));
        }
    }
}

void despeckleRow(RowTriple<uchar> grey, uchar* dst, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
        store(dst + x, despeckle(patchAt(grey, x)));
}

void smoothDownRow(const uchar* const* rows, Smoothing weights, short* dst, int width)
{
    const uchar *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3], *e = rows[4];
    for (int x = 0; x < width; x += SHORT_LANES)
        store(dst + x, smooth_down(load(a + x), load(b + x), load(c + x), load(d + x), load(e + x), weights));
}

void smoothAcrossRow(const short* row, Smoothing weights, uchar* dst, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
    {
        const short* at = row + x;
        store(dst + x, smooth_across(load(at - 2), load(at - 1), load(at), load(at + 1), load(at + 2), weights));
    }
}

void measureRow(const uchar* grey, RowTriple<uchar> smooth, CellColumns columns, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
    {
        const Patch patch = patchAt(smooth, x);
        const Value gradient = gradient_of(patch), original = load(grey + x);
        store(columns.minGrey + x, min(load(columns.minGrey + x), patch.c));
        store(columns.maxGrey + x, max(load(columns.maxGrey + x), patch.c));
        store(columns.maxGradient + x, max(load(columns.maxGradient + x), gradient));
        store(columns.maxMidGrey + x, max(load(columns.maxMidGrey + x), min(original, 255 - original)));
    }
}

template <bool Least>
void extremeRow(const uchar* const* rows, uchar* dst, int width)
{
    constexpr int COUNT = 2 * CLOSING_REACH + 1;
    const uchar* own[COUNT]; // a copy, which the stores cannot alias
    std::memcpy(static_cast<void*>(own), static_cast<const void*>(rows), sizeof own);
    for (int x = 0; x < width; x += BYTE_LANES)
    {
        v_uint8 extreme = vx_load(own[0] + x);
        for (int i = 1; i < COUNT; i++)
            extreme = Least ? v_min(extreme, vx_load(own[i] + x)) : v_max(extreme, vx_load(own[i] + x));
        v_store(dst + x, extreme);
    }
}

void maskRow(const uchar* smooth, const uchar* flags, int polarity, uchar* dst, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
        store(dst + x, closing_input(load(smooth + x), load(flags + x), polarity));
}

void choosePaperRow(const uchar* forLightText, PlanRow plan, uchar* paper, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
    {
        const Value flags = load(plan.flags + x);
        const Value closing = pick(has(flags, LIGHT_TEXT), load(forLightText + x), load(paper + x));
        store(paper + x, paper_of(closing, load(plan.minPaper + x), flags));
    }
}

void flattenRow(const uchar* grey, const uchar* paper, PlanRow plan, uchar* dst, int width)
{
    for (int x = 0; x < width; x += SHORT_LANES)
    {
        const Value flipped = load(grey + x) ^ flip_of(load(plan.flags + x));
        store(dst + x, flat_grey(flipped, load(paper + x), load(plan.minLight + x)));
    }
}

} // namespace

const PageRowOperations& getPageRowOperations()
{
    static constexpr PageRowOperations OPERATIONS{INSTRUCTION_SET,  addColourRow,   despeckleRow, smoothDownRow,
                                                  smoothAcrossRow,  measureRow,     maskRow,      extremeRow<false>,
                                                  extremeRow<true>, choosePaperRow, flattenRow};
    return OPERATIONS;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
