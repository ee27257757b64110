// SPDX-License-Identifier: Apache-2.0
// Bicubic resampling through a mesh. It uses integers only, and gives the bytes of warp/resample.cpp.
//
// Defined by the host: CELL_BITS, PLACE_BITS, PHASE_BITS and WEIGHT_BITS.

int2 between(int2 from, int2 to, int step)
{
    return from + ((to - from) * step >> CELL_BITS);
}

__kernel void resample(int cols, int rows, __global const uchar* restrict src, int src_step, int src_offset, int2 size,
                       int channels, __global const int2* restrict mesh, int mesh_cols,
                       __global const int4* restrict weights, int4 fill, __global uchar* restrict dst, int dst_step,
                       int dst_offset)
{
    const int x = get_global_id(0), y = get_global_id(1), within = (1 << CELL_BITS) - 1;
    if (x >= cols || y >= rows)
        return;
    __global const int2* node = mesh + (y >> CELL_BITS) * mesh_cols + (x >> CELL_BITS);
    const int2 place = between(between(node[0], node[mesh_cols], y & within),
                               between(node[1], node[mesh_cols + 1], y & within), x & within);
    const int2 pixel = place >> PLACE_BITS, phase = place >> (PLACE_BITS - PHASE_BITS) & ((1 << PHASE_BITS) - 1);
    const int4 across = weights[phase.x], down = weights[phase.y], taps = (int4)(-1, 0, 1, 2);
    const int4 columns = clamp(pixel.x + taps, (int4)(0), (int4)(size.x - 1)) * channels;
    const int4 starts = clamp(pixel.y + taps, (int4)(0), (int4)(size.y - 1)) * src_step + src_offset;
    const bool is_outside = pixel.x < -1 || pixel.y < -1 || pixel.x >= size.x || pixel.y >= size.y;
    for (int c = 0; c < channels; c++, fill = fill.s1230)
    {
        const int4 at = columns + c;
#define TAPS(start) (int4)(src[start + at.s0], src[start + at.s1], src[start + at.s2], src[start + at.s3])
        const int4 sums = across * (TAPS(starts.s0) * down.s0 + TAPS(starts.s1) * down.s1 + TAPS(starts.s2) * down.s2 +
                                    TAPS(starts.s3) * down.s3);
        const int sum = sums.s0 + sums.s1 + sums.s2 + sums.s3 + (1 << (2 * WEIGHT_BITS - 1));
        dst[dst_offset + y * dst_step + x * channels + c] =
            convert_uchar_sat(is_outside ? fill.s0 : sum >> 2 * WEIGHT_BITS);
    }
}
