// SPDX-License-Identifier: Apache-2.0
// The survey's kernels. flatten/cpu_survey.cpp does the same on the CPU.

int surveyed_at(IMAGE pixel, int channels)
{
    return channels == 1 ? pixel[0] : surveyed_grey(grey_of(pixel), pixel[0], pixel[1], pixel[2]);
}

// Writes the sampled rows, and after them the sampled columns, as one long row.
__kernel void page_lines(ITEMS, STEPPED(IMAGE, src), int2 size, int channels, int2 spacing, int row_count,
                         RESULT dst)
{
    FOR_THIS_ITEM;
    const int in_columns = at - row_count * size.x;
    const int dx = in_columns >= 0, dy = 1 - dx;
    const int u = dx ? in_columns / size.y * spacing.x + spacing.x / 2 : at % size.x;
    const int v = dx ? in_columns % size.y : at / size.x * spacing.y + spacing.y / 2;
    dst[at] = median_of(surveyed_at(ROW(src, max(v - dy, 0)) + max(u - dx, 0) * channels, channels),
                        surveyed_at(ROW(src, v) + u * channels, channels),
                        surveyed_at(ROW(src, min(v + dy, size.y - 1)) + min(u + dx, size.x - 1) * channels, channels));
}

// Has a group for each tile.
__kernel void page_smooth(ITEMS, STEPPED(IMAGE, grey), Smoothing weights, RESULT dst)
{
    __local uchar clean[TILE_SIDE + 4][TILE_SIDE + 4];
    __local short down[TILE_SIDE][TILE_SIDE + 4];
    const int left = get_group_id(0) * TILE_SIDE, top = first_row + get_group_id(1) * TILE_SIDE;
    FOR_EACH_PLACE(TILE_SIDE + 4, TILE_SIDE + 4)
    {
        const int x = clamp(left + i - 2, 0, cols - 1), y = clamp(top + j - 2, 0, rows - 1);
        const Patch patch = IMAGE_PATCH(grey, x, y, (int2)(cols, rows));
        clean[j][i] = despeckle(patch);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_PLACE(TILE_SIDE + 4, TILE_SIDE)
        down[j][i] =
            smooth_down(clean[j][i], clean[j + 1][i], clean[j + 2][i], clean[j + 3][i], clean[j + 4][i], weights);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_PLACE(min(TILE_SIDE, cols - left), min(TILE_SIDE, rows - top))
        dst[(top + j) * cols + left + i] =
            smooth_across(down[j][i], down[j][i + 1], down[j][i + 2], down[j][i + 3], down[j][i + 4], weights);
}

// Writes the planes of Cells.
__kernel void page_cells(ITEMS, STEPPED(IMAGE, grey), STEPPED(IMAGE, smooth), int2 size, int cell,
                         RESULT planes)
{
    FOR_THIS_ITEM;
    int min_grey = 255, max_grey = 0, max_gradient = 0, centre_grey = 0, max_mid_grey = 0;
    for (int v = y * cell; v < min((y + 1) * cell, size.y); v++)
    {
        for (int u = x * cell; u < min((x + 1) * cell, size.x); u++)
        {
            const Patch patch = IMAGE_PATCH(smooth, u, v, size);
            const int gradient = encode_gradient(gradient_of(patch)), original = ROW(grey, v)[u];
            min_grey = min(min_grey, patch.c);
            max_grey = max(max_grey, patch.c);
            max_gradient = max(max_gradient, gradient);
            max_mid_grey = max(max_mid_grey, min(original, 255 - original));
            if (u == middle_of(x, cell, size.x) && v == middle_of(y, cell, size.y))
                centre_grey = patch.c;
        }
    }
    const int area = cols * rows;
    planes[at] = min_grey;
    planes[at + area] = max_grey;
    planes[at + 2 * area] = max_gradient;
    planes[at + 3 * area] = centre_grey;
    planes[at + 4 * area] = max_mid_grey;
}
