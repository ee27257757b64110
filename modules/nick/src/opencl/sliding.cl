// SPDX-License-Identifier: Apache-2.0
// NICK at a cost per pixel that does not depend on the window.
//
// A work-group walks down a band of rows within a strip of columns. For each chunk of the strip and its halo, local
// memory holds the prefix sums of the chunk's column sums. A window is then the difference of two prefixes, plus the
// totals of the chunks between them. All sums wrap at 32 bits, which the differences undo. Work-items share the chunks
// in turn, so a group of any size gives the same result and neighbours read neighbouring memory.
//
// Defined by the host: RUN, the chunks whose totals one work-item adds up, and BANKED, if local memory has banks.

#if BANKED
// Lane by lane, so that neighbouring work-items use neighbouring banks.
#define AT(chunk, lane) ((lane)*chunks + (chunk))
#else
#define AT(chunk, lane) ((chunk)*VEC + (lane))
#endif

// The VEC prefixes from the given lane of a chunk on; they may reach into the next chunk.
uints load_prefixes(__local const uint* prefixes, int chunks, int chunk, int lane)
{
#if BANKED
#define GET(i) prefixes[chunk + AT((lane + i) / VEC, (lane + i) % VEC)]
    return (uints)(GET(0), GET(1), GET(2), GET(3), GET(4), GET(5), GET(6), GET(7));
#else
    return VECTOR(vload)(chunk, prefixes + lane);
#endif
}

void store_prefixes(uints v, __local uint* prefixes, int chunks, int chunk)
{
#if BANKED
#define PUT(i) prefixes[AT(chunk, i)] = v.s##i
    PUT(0), PUT(1), PUT(2), PUT(3), PUT(4), PUT(5), PUT(6), PUT(7);
#else
    VECTOR(vstore)(v, chunk, prefixes);
#endif
}

void add_prefixes(ints changes, __local uint* prefixes, int chunks, int chunk)
{
    store_prefixes(load_prefixes(prefixes, chunks, chunk, 0) + prefix_sum(changes), prefixes, chunks, chunk);
}

// The sums of the columns from the start of `chunk` up to each of the VEC columns from its `lane` on.
uints sums_up_to(__local const uint* prefixes, int chunks, int chunk, int lane)
{
    const uints in_next_chunk = VECTOR(as_uint)(LANES >= VEC - lane);
    return load_prefixes(prefixes, chunks, chunk, lane) + (in_next_chunk & prefixes[AT(chunk, VEC - 1)]);
}

// `sums` and `squares` have VEC words for each chunk. `totals` has an entry for each chunk, the total of those before
// it in its run, and then one for each run.
__kernel void nick_sliding(THRESHOLD_ARGUMENTS, int strip_chunks, int band_rows, __local uint* sums,
                           __local uint* squares, __local uint2* totals)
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
    __local uint2* run_totals = totals + chunks;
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
        store_prefixes(prefix_sum(s), sums, chunks, c);
        store_prefixes(prefix_sum(q), squares, chunks, c);
    }

    for (int y = band_top; y < band_bottom; y++)
    {
        for (int c = item; c < chunks; c += items)
        {
            const ints in = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y + radius_y);
            const ints out = load_chunk(src, src_step, rows, cols, halo_x + c * VEC, y - radius_y - 1);
            add_prefixes(in - out, sums, chunks, c);
            add_prefixes((in - out) * (in + out), squares, chunks, c);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int run = item; run * RUN < chunks; run += items)
        {
            uint2 total = 0;
            for (int c = run * RUN; c < min((run + 1) * RUN, chunks); c++)
            {
                totals[c] = total;
                total += (uint2)(sums[AT(c, VEC - 1)], squares[AT(c, VEC - 1)]);
            }
            run_totals[run] = total;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const int row_count = min(y, radius_y) + min(rows - 1 - y, radius_y) + 1;
        for (int c = item; c < own_chunks; c += items)
        {
            const uint a = c + before / VEC, b = c + last / VEC;
            uint2 between = totals[b] - totals[a];
            for (uint run = a / RUN; run < b / RUN; run++)
                between += run_totals[run];
            const uints s = between.x + sums_up_to(sums, chunks, b, last % VEC) -
                            sums_up_to(sums, chunks, a, before % VEC);
            const uints q = between.y + sums_up_to(squares, chunks, b, last % VEC) -
                            sums_up_to(squares, chunks, a, before % VEC);

            const int x = strip_x + c * VEC;
            ints n = (2 * radius_x + 1) * row_count;
            if (x < radius_x || x + VEC + radius_x > cols)
                n = (min(x + LANES, (ints)radius_x) + min(cols - 1 - x - LANES, (ints)radius_x) + 1) * row_count;
            const ints p = load_chunk(src, src_step, rows, cols, x, y);
            const ints paper = above_threshold(p, s, q, n, signed_k2) ^ flip;
            store_chunk(VECTOR(convert_uchar)(paper), dst + dst_offset + y * dst_step + x, right - x);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
