// SPDX-License-Identifier: Apache-2.0
// A local threshold from running sums, for CPUs and for groups that are too small to span a window. VEC is 16.
//
// It finds windows as sliding.cl does, but keeps the prefix sums in local memory, for each chunk of the strip and its
// halo. Work-items share the chunks in turn, so a group of any size gives the same result.

// The VEC sums of the columns from the start of `chunk` up to each column from its `lane` on.
Ints sums_up_to(__local const uint* prefixes, int chunk, int lane)
{
    const Ints in_next_chunk = as_uint16(LANES >= VEC - lane);
    return vload16(chunk, prefixes + lane) + (in_next_chunk & prefixes[chunk * VEC + VEC - 1]);
}

#define TOTAL(chunk) (uint2)(sums[(chunk)*VEC + VEC - 1], squares[(chunk)*VEC + VEC - 1])

// `sums` has 2 * VEC words for each chunk, of which the second half are for the squares.
__kernel void nick_sliding_chunks(THRESHOLD_ARGUMENTS, int strip_chunks, int band_rows, __local uint* sums)
{
    const int item = get_local_id(0), items = get_local_size(0);
    const int halo = radius_x / VEC + 1;
    const int strip_x = left + get_group_id(0) * strip_chunks * VEC;
    const int own_chunks = min(strip_chunks, (right - strip_x + VEC - 1) / VEC);
    const int chunks = own_chunks + 2 * halo;
    const int halo_x = strip_x - halo * VEC;
    const int band_top = top + get_group_id(1) * band_rows;
    const int band_bottom = min(band_top + band_rows, bottom);
    // Where a window's last column and the column before its first are, counted from `halo` chunks left of its pixel.
    const uint last = halo * VEC + radius_x, before = halo * VEC - radius_x - 1;
    __local uint* squares = sums + chunks * VEC;
    uint2 extremes = 0;
    src += src_offset;

    for (int c = item; c < chunks; c += items)
    {
        ints s = 0, q = 0;
        for (int y = max(band_top - radius_y - 1, 0); y < min(band_top + radius_y, rows); y++)
        {
            const ints p = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y);
            s += p;
            q += p * p;
        }
        vstore16(prefix_sum(s), c, sums);
        vstore16(prefix_sum(q), c, squares);
    }

    for (int y = band_top; y < band_bottom; y++)
    {
        for (int c = item; c < chunks; c += items)
        {
            const ints in = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y + radius_y);
            const ints out = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y - radius_y - 1);
            vstore16(vload16(c, sums) + prefix_sum(in - out), c, sums);
            vstore16(vload16(c, squares) + prefix_sum((in - out) * (in + out)), c, squares);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const int row_count = CLIPPED_SPAN(y, radius_y, rows);
        uint2 between = 0;
        for (int c = item; c < own_chunks; c += items)
        {
            const int a = c + before / VEC, b = c + last / VEC;
            if (items == 1 && c > 0) // a lone work-item has just had the chunk before
                between += TOTAL(b - 1) - TOTAL(a - 1);
            else
            {
                between = 0;
                for (int i = a; i < b; i++)
                    between += TOTAL(i);
            }
            const Ints s = between.x + sums_up_to(sums, b, last % VEC) - sums_up_to(sums, a, before % VEC);
            const Ints q = between.y + sums_up_to(squares, b, last % VEC) - sums_up_to(squares, a, before % VEC);

            const int x = strip_x + c * VEC;
            ints n = (2 * radius_x + 1) * row_count;
            if (x < radius_x || x + VEC + radius_x > cols)
                n = CLIPPED_SPAN(x + LANES, (ints)radius_x, cols) * row_count;
            const ints p = load_chunk(src, src_step, rows, cols, x, y);
            const Window w = window_of(p, s, q, n, reciprocal(to_float(n)), narrow);
#ifdef MEASURE
            extremes = max(extremes, extremes_of(w, p, x + LANES < right));
#else
            store_chunk(convert_uchar16(decide(w, constants) ^ flip), dst + dst_offset + y * dst_step + x, right - x);
#endif
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    REPORT_EXTREMES(extremes);
}
