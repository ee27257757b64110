// SPDX-License-Identifier: Apache-2.0
// The rules of opencl/ink_rules.cl on vectors of pixels. OpenCV's dispatcher includes this file once per instruction
// set, so it has no include guard.
#include "binarize/cells.simd.hpp"
#include "binarize/layers.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const InkRowOperations& getInkRowOperations();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
namespace {

using namespace model;

#define RULE CV_ALWAYS_INLINE
#include "opencl/ink_rules.cl"
#undef RULE

void spreadWindowsRow(const Window* windows, int cells, WindowRow dst)
{
    constexpr int HALF = CELL / 2;
    short shares[CELL];
    for (int x = 0; x < CELL; x++)
        shares[x] = static_cast<short>(share_of(x));
    for (int half = 0; half < 2 * cells; half++)
    {
        const int next = (half + 1) / 2;
        const Window &first = windows[next > 0 ? next - 1 : 0], &second = windows[next < cells ? next : cells - 1];
        const auto mixed = [share = v_load(shares + half % 2 * HALF)](short from, short to) {
            return v_add(v_setall_s16(from), v_shl<1>(v_mul_hi(v_setall_s16(static_cast<short>(to - from)), share)));
        };
        v_store(dst.means + half * HALF, mixed(first.mean, second.mean));
        v_store(dst.gains + half * HALF, mixed(first.gain, second.gain));
        v_store(dst.signs + half * HALF, v_setall_s16(windows[half / 2].sign));
    }
}

void normaliseRow(const uchar* grey, int width, int flip, WindowRow above, WindowRow below, int y, short* dst)
{
    const short* const signs = y % CELL < CELL / 2 ? below.signs : above.signs;
    const int share = share_of(y);
    const auto mixed = [=](const Shorts& from, const Shorts& to) { return from + 2 * scaled(to - from, share); };
    int x = 0;
    for (; x <= width - SHORT_LANES; x += SHORT_LANES)
    {
        const Shorts difference = 128 * (load(grey + x) ^ flip) - mixed(load(above.means + x), load(below.means + x));
        const Shorts value = load(signs + x) * scaled(difference, mixed(load(above.gains + x), load(below.gains + x)));
        store(dst + x, min(max(value, -MAX_FEATURE), MAX_FEATURE));
    }
    for (; x < width || x % CELL != 0; x++)
        dst[x] = static_cast<short>(normalised(grey[x < width ? x : width - 1] ^ flip,
                                               between(above.means[x], below.means[x], share),
                                               between(above.gains[x], below.gains[x], share), signs[x]));
}

void scoreRows(const short* ink, const short* picture, int bias, uchar* const* rows, int width)
{
    const auto scores = [&](int at) {
        const v_int16x8 eighths = v_shr<3>(v_add(v_load(ink + at), v_setall_s16(static_cast<short>(bias))));
        return v_sub(v_shl<1>(v_min(v_max(eighths, v_setall_s16(-64)), v_setall_s16(63))),
                     v_gt(v_load(picture + at), v_setzero_s16()));
    };
    for (int x = 0; x < width; x += CELL)
    {
        const auto block = [&](int i) {
            const int at = (x / BLOCK + i) * CHANNELS;
            return v_reinterpret_as_u32(v_pack(scores(at), scores(at + CHANNELS / 2)));
        };
        v_uint32x4 lines[BLOCK];
        v_transpose4x4(block(0), block(1), block(2), block(3), lines[0], lines[1], lines[2], lines[3]);
        for (int y = 0; y < BLOCK && rows[y] != nullptr; y++)
        {
            uchar last[CELL];
            v_store(x + CELL <= width ? rows[y] + x : last, v_reinterpret_as_u8(lines[y]));
            if (x + CELL > width)
                std::memcpy(rows[y] + x, last, width - x);
        }
    }
}

/// The compiler vectorises these loops.
template <int Side>
void enlargeBy(const schar* own, const schar* other, int offset, uchar* dst, int width)
{
    constexpr int CHUNK = 256;
    const int reduced = (width - 1) / Side + 1;
    const auto column = [=](int x) { return static_cast<short>(blended(own[x] | 1, other[x] | 1, offset, Side)); };
    for (int done = 0, count = 0; done < reduced; done += count)
    {
        count = reduced - done < CHUNK ? reduced - done : CHUNK;
        short columns[CHUNK + 2];
        columns[0] = column(done > 0 ? done - 1 : 0);
        for (int x = 0; x < count; x++)
            columns[x + 1] = column(done + x);
        columns[count + 1] = column(done + count < reduced ? done + count : reduced - 1);
        schar scores[CHUNK * Side];
        for (int x = 0; x < count; x++)
        {
            for (int i = 0; i < Side; i++)
            {
                const int across = offset_in(i, Side);
                const auto sum =
                    static_cast<short>(blended(columns[x + 1], columns[across < 0 ? x : x + 2], across, Side));
                scores[Side * x + i] = static_cast<schar>(enlarged_score(sum, own[done + x]));
            }
        }
        std::memcpy(dst + Side * done, scores, done + count < reduced ? Side * count : width - Side * done);
    }
}

void enlargeRow(const uchar* own, const uchar* other, int offset, int reduction, uchar* dst, int width)
{
    const auto enlarge = reduction == 2 ? enlargeBy<2> : reduction == 3 ? enlargeBy<3> : enlargeBy<MAX_REDUCTION>;
    enlarge(reinterpret_cast<const schar*>(own), reinterpret_cast<const schar*>(other), offset, dst, width);
}

void finishRow(const uchar* grey, const Look& look, int y, uchar* row, int width)
{
    uchar pattern[BYTE_LANES];
    for (int x = 0; x < BYTE_LANES; x++)
        pattern[x] = static_cast<uchar>(dither_level(x, y, look));
    const v_uint8 levels = vx_load(pattern), flip = vx_setall_u8(static_cast<uchar>(look.flip));
    const v_uint8 one = vx_setall_u8(1), middle = vx_setall_u8(127);
    const auto finished = [&](const v_uint8& scores, const v_uint8& greys) {
        const v_uint8 isDot = v_and(v_eq(v_and(scores, one), one), v_gt(levels, v_xor(greys, flip)));
        return v_and(v_gt(scores, middle), v_eq(isDot, vx_setzero_u8()));
    };
    int x = 0;
    for (; x <= width - BYTE_LANES; x += BYTE_LANES)
        v_store(row + x, finished(vx_load(row + x), vx_load(grey + x)));
    if (x < width)
        storeTail(row + x, width - x, finished(loadTail(row + x, width - x), loadTail(grey + x, width - x)));
}

} // namespace

const InkRowOperations& getInkRowOperations()
{
    static constexpr InkRowOperations OPERATIONS{INSTRUCTION_SET, measureRow, reduceRow,    layerRow,
                                                 filterRow,       carryLine,  addCoarseRow, spreadWindowsRow,
                                                 normaliseRow,    scoreRows,  enlargeRow,   finishRow};
    return OPERATIONS;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
