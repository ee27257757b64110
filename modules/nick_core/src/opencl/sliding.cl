// SPDX-License-Identifier: Apache-2.0
// A local threshold from running sums, for GPUs. VEC is 1.
//
// A work-group walks down a band of rows within a strip of columns. Each work-item keeps the sums of four neighbouring
// columns in registers, so a group reads and writes a row as consecutive words. For each row it shares their prefix
// sums through local memory. A window is then the difference of two prefixes, plus the totals of the work-items between
// them. Each work-item adds those up for itself, since a scan would idle most of the group and need more barriers. All
// sums wrap at 32 bits, which the differences undo. The outer work-items are the strip's halo, and decide nothing.
//
// Defined by the host: WORD_ALIGNED, if every row of both images starts on a 4-byte boundary.

#if WORD_ALIGNED
#define LOAD_FOUR(i, p) as_uchar4(((__global const uint*)(p))[i])
#define STORE_FOUR(word, p) *(__global uint*)(p) = word
#else
#define LOAD_FOUR(i, p) vload4(i, p)
#define STORE_FOUR(word, p) vstore4(as_uchar4(word), 0, p)
#endif

// The grey of the four pixels from x on, as the bytes of a word. Those beyond the row may be anything.
uint load_quad(__global const uchar* row, int x, int cols)
{
    __global const uchar* pixels = row + x * CHANNELS;
    // An aligned row's step has room for the whole word.
    if ((WORD_ALIGNED && CHANNELS == 1) || x + 4 <= cols)
    {
        const uchar4 a = LOAD_FOUR(0, pixels);
#if CHANNELS == 1
        return as_uint(a);
#elif CHANNELS == 3
        const uchar4 b = LOAD_FOUR(1, pixels), c = LOAD_FOUR(2, pixels);
        return as_uint((uchar4)(GREY(a.s0, a.s1, a.s2), GREY(a.s3, b.s0, b.s1),
                                GREY(b.s2, b.s3, c.s0), GREY(c.s1, c.s2, c.s3)));
#else
        const uchar4 b = LOAD_FOUR(1, pixels), c = LOAD_FOUR(2, pixels), d = LOAD_FOUR(3, pixels);
        return as_uint((uchar4)(GREY(a.s0, a.s1, a.s2), GREY(b.s0, b.s1, b.s2),
                                GREY(c.s0, c.s1, c.s2), GREY(d.s0, d.s1, d.s2)));
#endif
    }
    uint word = 0;
    for (int i = cols - x - 1; i >= 0; i--)
        word = word << 8 | grey_at(row, x + i);
    return word;
}

// Writes as many bytes of the word as the row has `room` for.
void store_quad(uint word, __global uchar* pixels, int room)
{
    if (room >= 4)
        STORE_FOUR(word, pixels);
    else
        for (int i = 0; i < room; i++, word >>= 8)
            pixels[i] = word;
}

int4 bytes_of(uint word)
{
    return convert_int4(as_uchar4(word));
}

// A row outside the image is read as the nearest one, and then cleared, so that no branch stands between the loads.
#define QUAD_OF_ROW(y)                                                                                                 \
    (load_quad(src + clamp(y, 0, rows - 1) * src_step, x, cols) & ((uint)(y) < (uint)rows ? inside : 0))

#define PREFIX(column) planes[((column) & 3) * items + ((column) >> 2)]

// `shared` has eight entries for each work-item: two buffers, so that a row needs one barrier, of four planes each.
// Neighbouring work-items use neighbouring entries of a plane, so no two meet in a bank.
__kernel void nick_sliding(THRESHOLD_ARGUMENTS, int strip_quads, int band_rows, __local uint2* shared)
{
    const int item = get_local_id(0), items = get_local_size(0);
    const int halo = radius_x / 4 + 1;
    const int own_x = left + ((int)get_group_id(0) * strip_quads + item - halo) * 4;
    const bool decides = item >= halo && item < halo + strip_quads && own_x < right;
    const int x = clamp(own_x, 0, (cols - 1) & ~3);
    // Selects the bytes of a quad that lie in the image.
    const uint inside = x != own_x ? 0 : 0xffffffffu >> 8 * max(x + 4 - cols, 0);
    const int band_top = top + get_group_id(1) * band_rows;
    const int band_bottom = min(band_top + band_rows, bottom);
    // Where a window's last column and the column before its first are, counted from `halo` work-items to the left.
    const int last = halo * 4 + radius_x, before = halo * 4 - radius_x - 1;
    uint2 extremes = 0;
    src += src_offset;

    int4 column_s = 0, column_q = 0;
    for (int y = max(band_top - radius_y - 1, 0); y < min(band_top + radius_y, rows); y++)
    {
        const int4 p = bytes_of(load_quad(src + y * src_step, x, cols) & inside);
        column_s += p;
        column_q = mad24(p, p, column_q);
    }

    for (int y = band_top; y < band_bottom; y++)
    {
        const int4 in = bytes_of(QUAD_OF_ROW(y + radius_y)), out = bytes_of(QUAD_OF_ROW(y - radius_y - 1));
        const uint centre = load_quad(src + y * src_step, x, cols);
        column_s += in - out;
        column_q = mad24(in - out, in + out, column_q);

        __local uint2* planes = shared + (y & 1) * 4 * items + item;
        uint2 prefix = as_uint2((int2)(column_s.s0, column_q.s0));
        planes[0] = prefix;
        planes[items] = prefix += as_uint2((int2)(column_s.s1, column_q.s1));
        planes[2 * items] = prefix += as_uint2((int2)(column_s.s2, column_q.s2));
        planes[3 * items] = prefix + as_uint2((int2)(column_s.s3, column_q.s3));
        barrier(CLK_LOCAL_MEM_FENCE);
        if (decides)
        {
            planes -= halo;
            uint2 between = 0;
            for (int i = before / 4; i < last / 4; i++)
                between += planes[3 * items + i];
            const int row_count = CLIPPED_SPAN(y, radius_y, rows);
#ifndef MEASURE
            uint results = 0;
#endif
#pragma unroll
            for (int i = 0; i < 4; i++)
            {
                const uint2 ahead = PREFIX(last + i), behind = PREFIX(before + i), sums = between + ahead - behind;
                // The prefix of a quad's last column is its total, and the next pixel's edge is past it.
                between += (((last + i) & 3) == 3 ? ahead : 0) - (((before + i) & 3) == 3 ? behind : 0);
                const int n = mul24(CLIPPED_SPAN(x + i, radius_x, cols), row_count), p = centre >> 8 * i & 0xff;
                const Window w = window_of(p, sums.x, sums.y, n, narrow);
#ifdef MEASURE
                extremes = max(extremes, extremes_of(w, p, -(x + i < right)));
#else
                results |= decide(w, constants) ? 0xffu << 8 * i : 0;
#endif
            }
#ifndef MEASURE
            store_quad(results ^ flip * 0x01010101u, dst + dst_offset + y * dst_step + x, right - x);
#endif
        }
    }
    REPORT_EXTREMES(extremes);
}
