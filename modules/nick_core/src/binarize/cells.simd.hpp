// SPDX-License-Identifier: Apache-2.0
// Measures cells, and reduces a page, on vectors. opencl/ink_cells.cl does the same on a device.
#pragma once

#include "binarize/ink_rows.hpp"
#include "simd/shorts.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

inline Shorts distance(const Shorts& a, const Shorts& b)
{
    return max(a - b, b - a);
}

/// Measures the first `count` cells of the vector at `x`. It also reads the pixel after the vector.
inline void measureVector(const uchar* const* rows, int x, model::Cell* cells, int count)
{
    constexpr int QUADS = model::CELL / 2; // each way
    Shorts sums = 0, lows = 4 * 255, highs = 0, steps = 0, slopes = 0, grains = 0;
    v_int32 squares = vx_setzero_s32();
    v_uint8 midGreys = vx_setzero_u8();
    for (int y = 0; y < model::CELL; y += 2)
    {
        const v_uint8 top = vx_load(rows[y] + x), bottom = vx_load(rows[y + 1] + x), white = vx_setall_u8(255);
        const Shorts a = evenBytes(top), b = oddBytes(top), c = evenBytes(bottom), d = oddBytes(bottom);
        const Shorts sum = a + b + c + d;
        sums = sums + sum;
        squares = v_dotprod(sum.lanes, sum.lanes, squares);
        lows = min(lows, sum);
        highs = max(highs, sum);
        const v_uint8 down = v_max(v_absdiff(top, bottom), v_absdiff(bottom, vx_load(rows[y + 2] + x)));
        const v_uint8 across = v_absdiff(top, vx_load(rows[y] + x + 1));
        steps = max(max(steps, evenBytes(down)), max(evenBytes(across), oddBytes(across)));
        slopes = slopes + max(distance(a, d), distance(b, c));
        grains = grains + distance(a + d, b + c);
        midGreys = v_max(midGreys, v_max(v_min(top, v_xor(top, white)), v_min(bottom, v_xor(bottom, white))));
    }
    short lanes[7][SHORT_LANES];
    int squareLanes[WORD_LANES], plane = 0;
    for (const Shorts& each : {sums, lows, highs, steps, slopes, grains, max(evenBytes(midGreys), oddBytes(midGreys))})
        store(lanes[plane++], each);
    v_store(squareLanes, squares);
    for (int i = 0; i < count; i++)
    {
        const auto of = [&](int which) { return v_load(lanes[which] + i * QUADS); };
        const auto total = [&](int which) { return v_reduce_sum(v_dotprod(of(which), v_setall_s16(1))); };
        const unsigned sum = total(0), square = v_reduce_sum(v_load(squareLanes + i * QUADS / 2));
        cells[i] = {static_cast<int>(sum),
                    static_cast<int>((64 * square - sum * sum) >> 8),
                    64 * v_reduce_min(of(1)),
                    64 * v_reduce_max(of(2)),
                    256 * v_reduce_max(of(3)),
                    4 * total(4),
                    2 * total(5),
                    256 * v_reduce_max(of(6))};
    }
}

inline void measureRow(const uchar* const* rows, int width, model::Cell* cells)
{
    using model::CELL;
    int x = 0;
    for (; x < width - BYTE_LANES; x += BYTE_LANES)
        measureVector(rows, x, cells + x / CELL, BYTE_LANES / CELL);
    uchar tail[CELL + 1][BYTE_LANES + 1];
    const uchar* tailRows[CELL + 1];
    for (int y = 0; y <= CELL; y++)
    {
        std::memset(tail[y], rows[y][width - 1], sizeof tail[y]);
        tailRows[y] = static_cast<uchar*>(std::memcpy(tail[y], rows[y] + x, width - x));
    }
    measureVector(tailRows, 0, cells + x / CELL, (width - x + CELL - 1) / CELL);
}

/// The compiler vectorises these loops.
template <int Side>
void reduceBy(const uchar* const* rows, int width, uchar* dst)
{
    constexpr int CHUNK = 256 * Side, AREA = Side * Side;
    for (int done = 0, count = 0; done < width; done += count, dst += CHUNK / Side)
    {
        count = width - done < CHUNK ? width - done : CHUNK;
        ushort columns[CHUNK] = {};
        for (int y = 0; y < Side; y++)
        {
            for (int x = 0; x < count; x++)
                columns[x] += rows[y][done + x];
        }
        for (int x = count; x % Side != 0; x++)
            columns[x] = columns[count - 1];
        for (int x = 0; x < (count + Side - 1) / Side; x++)
        {
            ushort sum = AREA / 2;
            for (int i = 0; i < Side; i++)
                sum += columns[Side * x + i];
            dst[x] = static_cast<uchar>(sum / AREA);
        }
    }
}

inline void reduceRow(const uchar* const* rows, int reduction, int width, uchar* dst)
{
    (reduction == 2 ? reduceBy<2> : reduction == 3 ? reduceBy<3> : reduceBy<MAX_REDUCTION>)(rows, width, dst);
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
