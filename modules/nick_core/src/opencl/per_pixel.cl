// SPDX-License-Identifier: Apache-2.0
// The three kernels of Najafi, Murali, Lilja and Sartori (ICPADS 2015). Each work-item sums the whole window of one
// pixel; they differ in where it reads from. Work-items outside the image still reach every barrier.

#define SRC_ROW(y) (src + src_offset + (y)*src_step)
#define PIXEL_X (left + (int)get_global_id(0))
#define PIXEL_Y (top + (int)get_global_id(1))

// The clipped window of (x, y), as first column, first row, last column and last row.
#define WINDOW(x, y)                                                                                                   \
    (int4)(max(x - radius_x, 0), max(y - radius_y, 0), min(x + radius_x, cols - 1), min(y + radius_y, rows - 1))

#define WRITE_RESULT(x, y, p, sums, window)                                                                            \
    dst[dst_offset + y * dst_step + x] = result(p, sums, window, constants, narrow) ^ flip

uchar result(int p, uint2 sums, int4 window, float4 constants, int narrow)
{
    const int n = (window.s2 - window.s0 + 1) * (window.s3 - window.s1 + 1);
    return decide(window_of(p, sums.x, sums.y, n, narrow), constants) ? 255 : 0;
}

uint2 sum_global(__global const uchar* row, int first, int last)
{
    uint s = 0, q = 0;
    for (int x = first; x <= last; x++)
    {
        const uint p = grey_at(row, x);
        s += p;
        q = mad24(p, p, q);
    }
    return (uint2)(s, q);
}

uint2 sum_local(__local const uchar* row, int first, int last)
{
    uint s = 0, q = 0;
    for (int x = first; x <= last; x++)
    {
        const uint p = row[x];
        s += p;
        q = mad24(p, p, q);
    }
    return (uint2)(s, q);
}

// Every read comes from global memory.
__kernel void nick_global(THRESHOLD_ARGUMENTS)
{
    const int x = PIXEL_X, y = PIXEL_Y;
    if (x >= right || y >= bottom)
        return;
    const int4 window = WINDOW(x, y);
    uint2 sums = 0;
    for (int row = window.s1; row <= window.s3; row++)
        sums += sum_global(SRC_ROW(row), window.s0, window.s2);
    WRITE_RESULT(x, y, grey_at(SRC_ROW(y), x), sums, window);
}

// The group's own pixels come from `tile`, which has a byte for each work-item, and the halo from global memory.
__kernel void nick_hybrid(THRESHOLD_ARGUMENTS, __local uchar* tile)
{
    const int x = PIXEL_X, y = PIXEL_Y;
    const int width = get_local_size(0), height = get_local_size(1);
    const int tile_x = x - get_local_id(0), tile_y = y - get_local_id(1);
    const int p = x < cols && y < rows ? grey_at(SRC_ROW(y), x) : 0;
    tile[(y - tile_y) * width + x - tile_x] = p;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (x < right && y < bottom)
    {
        const int4 window = WINDOW(x, y);
        uint2 sums = 0;
        // One loop serves the tile and the halo. With a loop for each, the bounds nest two minima, which NVIDIA's driver
        // 580 compiles wrongly for Hopper.
        for (int row = window.s1; row <= window.s3; row++)
        {
            for (int col = window.s0; col <= window.s2; col++)
            {
                const uint u = col - tile_x, v = row - tile_y;
                const uint grey = u < width && v < height ? tile[v * width + u] : grey_at(SRC_ROW(row), col);
                sums += (uint2)(grey, mul24(grey, grey));
            }
        }
        WRITE_RESULT(x, y, p, sums, window);
    }
}

// The group's pixels and their halo come from `tile`. Where they do not all fit, they pass through `tile_rows` rows at
// a time.
__kernel void nick_local(THRESHOLD_ARGUMENTS, __local uchar* tile, int tile_rows)
{
    const int x = PIXEL_X, y = PIXEL_Y;
    const int width = get_local_size(0), height = get_local_size(1);
    const int group_x = left + get_group_id(0) * width, group_y = top + get_group_id(1) * height;
    const int tile_x = max(group_x - radius_x, 0);
    const int tile_cols = min(group_x + width + radius_x, cols) - tile_x;
    const int end_row = min(group_y + height + radius_y, rows);
    const bool inside = x < right && y < bottom;
    const int4 window = WINDOW(x, y);
    uint2 sums = 0;
    int p = 0;
    for (int tile_y = max(group_y - radius_y, 0); tile_y < end_row; tile_y += tile_rows)
    {
        const int tile_end = min(tile_y + tile_rows, end_row);
        for (int row = tile_y + get_local_id(1); row < tile_end; row += height)
            for (int col = get_local_id(0); col < tile_cols; col += width)
                tile[(row - tile_y) * tile_cols + col] = grey_at(SRC_ROW(row), tile_x + col);
        barrier(CLK_LOCAL_MEM_FENCE);

        if (inside)
        {
            for (int row = max(window.s1, tile_y); row <= min(window.s3, tile_end - 1); row++)
                sums += sum_local(tile + (row - tile_y) * tile_cols, window.s0 - tile_x, window.s2 - tile_x);
            if (y >= tile_y && y < tile_end)
                p = tile[(y - tile_y) * tile_cols + x - tile_x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (inside)
        WRITE_RESULT(x, y, p, sums, window);
}
