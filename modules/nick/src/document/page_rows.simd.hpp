// SPDX-License-Identifier: Apache-2.0
// The rules of opencl/page_rules.cl in loops that the compiler vectorises. OpenCV's dispatcher includes this file once
// per instruction set, so it has no include guard.
#include "document/page_rows.hpp"
#include "simd/transpose.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const PageRowOperations& getPageRowOperations();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
namespace {

/// A pixel's column and those of its neighbours.
struct Columns
{
    int left, x, right;

    rules::Patch of(const RowTriple& rows) const
    {
        return {rows.above[left], rows.above[x],    rows.above[right], rows.here[left],  rows.here[x],
                rows.here[right], rows.below[left], rows.below[x],     rows.below[right]};
    }
};

/// Keeps the two ends of the row out of the loop, which would not vectorise with them.
template <class Pixel>
CV_ALWAYS_INLINE void forEachColumn(int width, const Pixel& pixel)
{
    pixel(Columns{0, 0, rules::min(1, width - 1)});
    NICK_INDEPENDENT_ITERATIONS
    for (int x = 1; x < width - 1; x++)
        pixel(Columns{x - 1, x, x + 1});
    pixel(Columns{rules::max(width - 2, 0), width - 1, width - 1});
}

NICK_FLATTEN void despeckleRow(RowTriple grey, uchar* dst, int width)
{
    forEachColumn(width, [=](Columns at) { dst[at.x] = static_cast<uchar>(rules::despeckle(at.of(grey))); });
}

void smoothRow(const uchar* const* rows, const uchar* weights, int count, ushort* __restrict sums,
               uchar* __restrict dst, int width)
{
    for (int x = 0; x < width; x++)
        sums[x] = 1 << (SMOOTH_SHIFT - 1);
    for (int i = 0; i < count; i++)
    {
        const uchar* row = rows[i];
        const ushort weight = weights[i];
        for (int x = 0; x < width; x++)
            sums[x] = static_cast<ushort>(sums[x] + weight * row[x]);
    }
    for (int x = 0; x < width; x++)
        dst[x] = static_cast<uchar>(sums[x] >> SMOOTH_SHIFT);
}

void lightenRow(const uchar* src, uchar* __restrict dst, int width)
{
    for (int x = 0; x < width; x++)
        dst[x] = src[x] > dst[x] ? src[x] : dst[x];
}

void darkenRow(const uchar* src, uchar* __restrict dst, int width)
{
    for (int x = 0; x < width; x++)
        dst[x] = src[x] < dst[x] ? src[x] : dst[x];
}

void divideRow(const uchar* grey, const uchar* paper, const uchar* leastPaper, const uchar* leastLight,
               uchar* __restrict flat, uchar* __restrict light, int width)
{
    for (int x = 0; x < width; x++)
    {
        const int paperHere = rules::max(paper[x], leastPaper[x]);
        const int lightHere = rules::light_at(paperHere, leastLight[x]);
        flat[x] = static_cast<uchar>(rules::flat_grey(grey[x], paperHere, lightHere));
        light[x] = static_cast<uchar>(lightHere);
    }
}

NICK_FLATTEN void slopesRow(RowTriple flat, uchar* dst, int width)
{
    forEachColumn(width, [=](Columns at) { dst[at.x] = static_cast<uchar>(rules::slope_of(at.of(flat))); });
}

NICK_FLATTEN void ridgesRow(RowTriple flat, RowTriple slopes, uchar* dst, int width)
{
    forEachColumn(width,
                  [=](Columns at) { dst[at.x] = static_cast<uchar>(rules::ridge_of(at.of(flat), at.of(slopes))); });
}

NICK_FLATTEN void weighRow(RowTriple flat, RowTriple ridges, const uchar* light, rules::Evidence page, schar* evidence,
                           uchar* links, int width)
{
    forEachColumn(width,
                  [=](Columns at) { evidence[at.x] = static_cast<schar>(rules::evidence_of(at.of(flat), page)); });
    forEachColumn(width, [=](Columns at) {
        links[at.x] = static_cast<uchar>(rules::links_of(at.of(flat), at.of(ridges), light[at.x], page));
    });
}

void passOnRow(SweepRow row, int link, schar* __restrict passed, schar* __restrict messages, int width)
{
    for (int x = 0; x < width; x++)
    {
        passed[x] = static_cast<schar>(rules::message(passed[x] + row.evidence[x] + row.other[x], row.links[x] & link));
        messages[x] = static_cast<schar>(messages[x] + passed[x]);
    }
}

void decideRow(const schar* evidence, const schar* across, const schar* down, uchar* __restrict dst, int width)
{
    for (int x = 0; x < width; x++)
        dst[x] = evidence[x] + across[x] + down[x] > 0 ? 0 : 255;
}

} // namespace

const PageRowOperations& getPageRowOperations()
{
    static constexpr PageRowOperations OPERATIONS{INSTRUCTION_SET, despeckleRow, smoothRow,      lightenRow,
                                                  darkenRow,       divideRow,    slopesRow,      ridgesRow,
                                                  weighRow,        passOnRow,    transposeBytes, decideRow};
    return OPERATIONS;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
