// SPDX-License-Identifier: Apache-2.0
// The kernels of binarize before and after its layers. binarize/cells.simd.hpp and binarize/ink_rows.simd.hpp do the
// same on the CPU.

// The CELL pixels of a row from `left` on. The last one repeats beyond the page.
int16 cell_row(IMAGE row, int left, int width)
{
    if (left + CELL <= width)
        return convert_int16(vload16(0, row + left));
    int pixels[CELL];
    for (int i = 0; i < CELL; i++)
        pixels[i] = row[min(left + i, width - 1)];
    return vload16(0, pixels);
}

int8 apart(int8 a, int8 b)
{
    return max(a - b, b - a);
}

int sum_of(int8 v)
{
    return v.s0 + v.s1 + v.s2 + v.s3 + v.s4 + v.s5 + v.s6 + v.s7;
}

// NVIDIA's driver 580 can lose the minus of a negated input to nested maxima, so this does not use max_of.
int min_of(int8 v)
{
    const int4 four = min(v.lo, v.hi);
    return min(min(four.s0, four.s1), min(four.s2, four.s3));
}

int max_of(int8 v)
{
    const int4 four = max(v.lo, v.hi);
    return max(max(four.s0, four.s1), max(four.s2, four.s3));
}

// Writes a Cell.
__kernel void ink_cells(ITEMS, STEPPED(IMAGE, grey), int2 size, __global int8* restrict cells)
{
    FOR_THIS_ITEM;
    int8 sums = 0, squares = 0, lows = 4 * 255, highs = 0, steps = 0, slopes = 0, grains = 0;
    int16 mid_greys = 0, below = cell_row(ROW(grey, y * CELL), x * CELL, size.x);
    for (int v = y * CELL; v < (y + 1) * CELL; v += 2)
    {
        const int16 upper = below, lower = cell_row(ROW(grey, min(v + 1, size.y - 1)), x * CELL, size.x);
        below = cell_row(ROW(grey, min(v + 2, size.y - 1)), x * CELL, size.x);
        const int8 a = upper.even, b = upper.odd, c = lower.even, d = lower.odd, sum = a + b + c + d;
        int8 right = a.s12345677;
        right.s7 = ROW(grey, min(v, size.y - 1))[min((x + 1) * CELL, size.x - 1)];
        sums += sum;
        squares += sum * sum;
        lows = min(lows, sum);
        highs = max(highs, sum);
        steps = max(steps, max(max(apart(a, b), apart(b, right)), max(apart(a, c), apart(c, below.even))));
        slopes += max(apart(a, d), apart(b, c));
        grains += apart(a + d, b + c);
        mid_greys = max(mid_greys, max(min(upper, 255 - upper), min(lower, 255 - lower)));
    }
    const uint sum = sum_of(sums), square = sum_of(squares);
    cells[at] = (int8)((int)sum, (int)((64 * square - sum * sum) >> 8), 64 * min_of(lows), 64 * max_of(highs),
                       256 * max_of(steps), 4 * sum_of(slopes), 2 * sum_of(grains),
                       256 * max_of(max(mid_greys.lo, mid_greys.hi)));
}

#define WINDOWS __global const Window* restrict

// The mean, the gain and the sign of a cell's window.
short4 window_at(WINDOWS windows, int2 cells, int x, int y)
{
    return vload4(0, &windows[y * cells.x + x].mean);
}

// Has a work-item for each BLOCK pixels of a row. The result has a border of one block of zeros.
__kernel void ink_normalise(ITEMS, STEPPED(IMAGE, grey), int2 size, int flip, WINDOWS windows,
                            __global short4* restrict dst)
{
    FOR_THIS_ITEM;
    const int left = (x - 1) * BLOCK, v = y - BLOCK;
    const int2 cells = (size + CELL - 1) / CELL;
    short values[BLOCK] = {0, 0, 0, 0};
    if (left >= 0 && v >= 0 && left < cells.x * CELL && v < cells.y * CELL)
    {
        const int2 next = ((int2)(left, v) + CELL / 2) / CELL;
        const int2 first = max(next - 1, (int2)0), second = min(next, cells - 1);
        const short4 nw = window_at(windows, cells, first.x, first.y);
        const short4 ne = window_at(windows, cells, second.x, first.y);
        const short4 sw = window_at(windows, cells, first.x, second.y);
        const short4 se = window_at(windows, cells, second.x, second.y);
        const bool east = left % CELL < CELL / 2;
        const int sign = v % CELL < CELL / 2 ? (east ? se.s2 : sw.s2) : (east ? ne.s2 : nw.s2);
        for (int i = 0; i < BLOCK; i++)
        {
            const int across = share_of(left + i), down = share_of(v);
            const int mean = between(between(nw.s0, ne.s0, across), between(sw.s0, se.s0, across), down);
            const int gain = between(between(nw.s1, ne.s1, across), between(sw.s1, se.s1, across), down);
            values[i] = normalised(ROW(grey, min(v, size.y - 1))[min(left + i, size.x - 1)] ^ flip, mean, gain, sign);
        }
    }
    dst[at] = vload4(0, values);
}

// `size` is that of the scores.
__kernel void ink_enlarge(ITEMS, __global const char* restrict scores, int2 size, int reduction, STEPPED(IMAGE, grey),
                          Look look, STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    const int u = x / reduction, v = y / reduction, across = offset_in(x, reduction), down = offset_in(y, reduction);
    const int other_u = clamp(across < 0 ? u - 1 : u + 1, 0, size.x - 1);
    const int other_v = clamp(down < 0 ? v - 1 : v + 1, 0, size.y - 1), own = scores[v * size.x + u];
    const int sum = blended(
        blended(own | 1, scores[other_v * size.x + u] | 1, down, reduction),
        blended(scores[v * size.x + other_u] | 1, scores[other_v * size.x + other_u] | 1, down, reduction), across,
        reduction);
    ROW(dst, y)[x] =
        black_or_white(enlarged_score(sum, own), ROW(grey, y)[x] ^ look.flip, dither_level(x, y, look));
}

__kernel void ink_copy(ITEMS, STEPPED(IMAGE, grey), int flip, STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    ROW(dst, y)[x] = ROW(grey, y)[x] ^ flip;
}
