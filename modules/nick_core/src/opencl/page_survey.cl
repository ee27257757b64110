// SPDX-License-Identifier: Apache-2.0
// The survey's kernels. binarize/cpu_survey.cpp does the same on the CPU.

int grey_of(IMAGE bgr)
{
    return (bgr[0] * GREY_BLUE + bgr[1] * GREY_GREEN + bgr[2] * GREY_RED + (1 << (GREY_SHIFT - 1))) >> GREY_SHIFT;
}

int surveyed_at(IMAGE pixel, int channels)
{
    return channels == 1 ? pixel[0] : surveyed_grey(grey_of(pixel), pixel[0], pixel[1], pixel[2]);
}

// The middle of a cell, or the last pixel if that comes sooner.
int middle_of(int index, int cell, int length)
{
    return min(index * cell + cell / 2, length - 1);
}

// Writes the sampled rows, and after them the sampled columns, as one long row.
__kernel void page_lines(int cols, int rows, STEPPED(IMAGE, src), int2 size, int channels, int2 spacing, int row_count,
                         RESULT dst)
{
    FOR_THIS_PIXEL;
    const int in_columns = at - row_count * size.x;
    const int dx = in_columns >= 0, dy = 1 - dx;
    const int u = dx ? in_columns / size.y * spacing.x + spacing.x / 2 : at % size.x;
    const int v = dx ? in_columns % size.y : at / size.x * spacing.y + spacing.y / 2;
    dst[at] = median_of(surveyed_at(ROW(src, max(v - dy, 0)) + max(u - dx, 0) * channels, channels),
                        surveyed_at(ROW(src, v) + u * channels, channels),
                        surveyed_at(ROW(src, min(v + dy, size.y - 1)) + min(u + dx, size.x - 1) * channels, channels));
}

#define BACKGROUND_SIDE (2 * BACKGROUND_REACH + 1)
#define BACKGROUND_AREA (BACKGROUND_SIDE * BACKGROUND_SIDE)

// Writes three grids: the medians of the grey and of the two chromas around each cell, which it finds bit by bit.
__kernel void page_background(int cols, int rows, STEPPED(IMAGE, src), int2 size, int channels, int pitch,
                              RESULT medians)
{
    FOR_THIS_PIXEL;
    int samples[BACKGROUND_AREA];
    for (int i = 0; i < BACKGROUND_AREA; i++)
    {
        const int u = clamp(x + i % BACKGROUND_SIDE - BACKGROUND_REACH, 0, cols - 1);
        const int v = clamp(y + i / BACKGROUND_SIDE - BACKGROUND_REACH, 0, rows - 1);
        IMAGE pixel = ROW(src, middle_of(v, pitch, size.y)) + middle_of(u, pitch, size.x) * channels;
        const int grey = grey_of(pixel);
        samples[i] = grey | chroma_of(pixel[0], grey) << 8 | chroma_of(pixel[2], grey) << 16;
    }
    for (int which = 0; which < 3; which++)
    {
        int median = 0;
        for (int bit = 128; bit != 0; bit >>= 1)
        {
            int not_below = 0;
            for (int i = 0; i < BACKGROUND_AREA; i++)
                not_below += (samples[i] >> 8 * which & 255) >= median + bit;
            median += not_below > BACKGROUND_AREA / 2 ? bit : 0;
        }
        medians[which * cols * rows + at] = median;
    }
}

// Writes the five grids of a Background.
__kernel void page_background_ranges(int cols, int rows, IMAGE medians, RESULT grids)
{
    FOR_THIS_PIXEL;
    const int area = cols * rows;
    grids[at] = medians[at];
    for (int which = 1; which < 3; which++)
    {
        int least = 255, most = 0;
        for (int v = max(y - BACKGROUND_REACH, 0); v <= min(y + BACKGROUND_REACH, rows - 1); v++)
        {
            for (int u = max(x - BACKGROUND_REACH, 0); u <= min(x + BACKGROUND_REACH, cols - 1); u++)
            {
                const int chroma = medians[which * area + v * cols + u];
                least = min(least, chroma);
                most = max(most, chroma);
            }
        }
        grids[(2 * which - 1) * area + at] = least;
        grids[2 * which * area + at] = most;
    }
}

__kernel void page_grey(int cols, int rows, STEPPED(IMAGE, src), int channels, IMAGE grids, int4 grid, RESULT dst)
{
    FOR_THIS_PIXEL;
    IMAGE pixel = ROW(src, y) + x * channels;
    const Background background = {cell_at(grids, grid, 0, x, y), cell_at(grids, grid, 1, x, y),
                                   cell_at(grids, grid, 2, x, y), cell_at(grids, grid, 3, x, y),
                                   cell_at(grids, grid, 4, x, y)};
    dst[at] = grey_with_colour(grey_of(pixel), pixel[0], pixel[2], background);
}

__kernel void page_reduce(int cols, int rows, STEPPED(IMAGE, src), int2 size, int reduction, RESULT dst)
{
    FOR_THIS_PIXEL;
    int sum = reduction * reduction / 2;
    for (int j = 0; j < reduction; j++)
    {
        for (int i = 0; i < reduction; i++)
            sum += ROW(src, min(y * reduction + j, size.y - 1))[min(x * reduction + i, size.x - 1)];
    }
    dst[at] = sum / (reduction * reduction);
}

// Has a group for each tile.
__kernel void page_smooth(int cols, int rows, STEPPED(IMAGE, grey), Smoothing weights, RESULT dst)
{
    __local uchar clean[TILE_SIDE + 4][TILE_SIDE + 4];
    __local short down[TILE_SIDE][TILE_SIDE + 4];
    const int left = get_group_id(0) * TILE_SIDE, top = get_group_id(1) * TILE_SIDE;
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
__kernel void page_cells(int cols, int rows, STEPPED(IMAGE, grey), STEPPED(IMAGE, smooth), int2 size, int cell,
                         RESULT planes)
{
    FOR_THIS_PIXEL;
    int min_grey = 255, max_grey = 0, max_gradient = 0, centre_grey = 0, centre_gradient = 0, max_mid_grey = 0;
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
            {
                centre_grey = patch.c;
                centre_gradient = gradient;
            }
        }
    }
    const int area = cols * rows;
    planes[at] = min_grey;
    planes[at + area] = max_grey;
    planes[at + 2 * area] = max_gradient;
    planes[at + 3 * area] = centre_grey;
    planes[at + 4 * area] = centre_gradient;
    planes[at + 5 * area] = max_mid_grey;
}
