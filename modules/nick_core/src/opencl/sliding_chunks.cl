// SPDX-License-Identifier: Apache-2.0
// A local threshold from running sums, for CPUs, for 16-bit pixels, and for windows that a group cannot span in quads.
// VEC is 16.
//
// It finds windows as sliding.cl does, but keeps the prefix sums in local memory, for each chunk of the strip and its
// halo. Work-items share the chunks in turn, so a group of any size gives the same result.

// The moments are the pixels and their squares. The square of a 16-bit pixel is split, and its upper half is a third.
#define MOMENTS (2 + DEEP)
#define FOR_MOMENTS _Pragma("unroll") for (int m = 0; m < MOMENTS; m++)

ints moment(ints p, int m)
{
    const Ints square = as_uint16(p) * as_uint16(p);
    return m == 0 ? p : as_int16(m == 2 ? square >> 16 : DEEP ? square & 0xffff : square);
}

// The sums within a chunk always fit 32 bits.
#if WIDE
typedef ulong Total;
typedef ulong16 Totals;
#define as_totals convert_ulong16
#else
typedef uint Total;
typedef uint16 Totals;
#define as_totals
#endif

// The VEC sums of the columns from the start of `chunk` up to each column from its `lane` on.
Totals sums_up_to(__local const uint* prefixes, int chunk, int lane)
{
    const Ints in_next_chunk = as_uint16(LANES >= VEC - lane);
    return as_totals(vload16(chunk, prefixes + lane)) + as_totals(in_next_chunk & prefixes[chunk * VEC + VEC - 1]);
}

Window window_of_totals(ints p, const Totals* totals, ints n, int narrow)
{
    Ints q = convert_uint16(totals[1]);
    Real squares = convert_float16(totals[1]);
#if DEEP
    q += convert_uint16(totals[2]) << 16;
    squares += convert_float16(totals[2]) * 65536.0f;
#endif
    return window_of_any(p, convert_uint16(totals[0]), q, convert_float16(totals[0]), squares, n, narrow);
}

#define PREFIXES(m) (sums + (m)*chunks * VEC)
#define TOTAL(m, chunk) (Total) PREFIXES(m)[(chunk)*VEC + VEC - 1]

// `sums` has VEC words for each moment and chunk.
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
    uint2 extremes = 0;
    src += src_offset;

    for (int c = item; c < chunks; c += items)
    {
        ints columns[MOMENTS];
        FOR_MOMENTS columns[m] = 0;
        for (int y = max(band_top - radius_y - 1, 0); y < min(band_top + radius_y, rows); y++)
        {
            const ints p = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y);
            FOR_MOMENTS columns[m] += moment(p, m);
        }
        FOR_MOMENTS vstore16(prefix_sum(columns[m]), c, PREFIXES(m));
    }

    for (int y = band_top; y < band_bottom; y++)
    {
        for (int c = item; c < chunks; c += items)
        {
            const ints in = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y + radius_y);
            const ints out = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y - radius_y - 1);
            FOR_MOMENTS
            {
                const ints change = m == 1 && !DEEP ? (in - out) * (in + out) : moment(in, m) - moment(out, m);
                vstore16(vload16(c, PREFIXES(m)) + prefix_sum(change), c, PREFIXES(m));
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const int row_count = CLIPPED_SPAN(y, radius_y, rows);
        Total between[MOMENTS];
        for (int c = item; c < own_chunks; c += items)
        {
            const int a = c + before / VEC, b = c + last / VEC;
            Totals totals[MOMENTS];
            FOR_MOMENTS
            {
                if (items == 1 && c > 0) // a lone work-item has just had the chunk before
                    between[m] += TOTAL(m, b - 1) - TOTAL(m, a - 1);
                else
                {
                    between[m] = 0;
                    for (int i = a; i < b; i++)
                        between[m] += TOTAL(m, i);
                }
                totals[m] = between[m] + sums_up_to(PREFIXES(m), b, last % VEC) - sums_up_to(PREFIXES(m), a, before % VEC);
            }

            const int x = strip_x + c * VEC;
            ints n = (2 * radius_x + 1) * row_count;
            if (x < radius_x || x + VEC + radius_x > cols)
                n = CLIPPED_SPAN(x + LANES, (ints)radius_x, cols) * row_count;
            const ints p = load_chunk(src, src_step, rows, cols, x, y);
            const Window w = window_of_totals(p, totals, n, narrow);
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
