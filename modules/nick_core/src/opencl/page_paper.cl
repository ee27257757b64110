// SPDX-License-Identifier: Apache-2.0
// The paper phase, and the division by the paper. flatten/cpu_paper.cpp does the same on the CPU.

#define SPAN (2 * CLOSING_REACH)

// Has a group for each tile, and writes the pixels of one polarity, and those of a frame.
__kernel void page_paper(ITEMS, IMAGE smooth, IMAGE plan, int4 grid, int polarity, RESULT paper)
{
    __local uchar first[TILE_SIDE + 2 * SPAN][TILE_SIDE + 2 * SPAN], second[TILE_SIDE + 2 * SPAN][TILE_SIDE + SPAN];
    const int left = get_group_id(0) * TILE_SIDE, top = first_row + get_group_id(1) * TILE_SIDE;
    FOR_EACH_PLACE(TILE_SIDE + 2 * SPAN, TILE_SIDE + 2 * SPAN)
    {
        const int x = clamp(left + i - SPAN, 0, cols - 1), y = clamp(top + j - SPAN, 0, rows - 1);
        first[j][i] = closing_input(smooth[y * cols + x], cell_at(plan, grid, FLAGS, x, y), polarity);
    }

// Each pass shrinks the tile's halo along one axis.
#define FILTER(to, choose, value, width, height)                                                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                                      \
    FOR_EACH_PLACE(width, height)                                                                                      \
    {                                                                                                                  \
        int k = 0;                                                                                                     \
        uchar extreme = value;                                                                                         \
        for (k = 1; k <= SPAN; k++)                                                                                    \
            extreme = choose(extreme, value);                                                                          \
        to[j][i] = extreme;                                                                                            \
    }
    FILTER(second, max, first[j][i + k], TILE_SIDE + SPAN, TILE_SIDE + 2 * SPAN)
    FILTER(first, max, second[j + k][i], TILE_SIDE + SPAN, TILE_SIDE + SPAN)
    FILTER(second, min, first[j][i + k], TILE_SIDE, TILE_SIDE + SPAN)
    FILTER(first, min, second[j + k][i], TILE_SIDE, TILE_SIDE)

    // Each work-item reads only what it has just written.
    FOR_EACH_PLACE(min(TILE_SIDE, cols - left), min(TILE_SIDE, rows - top))
    {
        const int x = left + i, y = top + j;
        const int flags = cell_at(plan, grid, FLAGS, x, y);
        if (!has(flags, (DARK_TEXT | LIGHT_TEXT) ^ polarity))
            paper[y * cols + x] = paper_of(first[j][i], cell_at(plan, grid, MIN_PAPER, x, y), flags);
    }
}

// Here a cell's side is in pixels of the page, not of the reduced one that `paper` belongs to.
__kernel void page_flatten(ITEMS, STEPPED(IMAGE, grey), STEPPED(IMAGE, paper), int reduction, IMAGE plan,
                           int4 grid, int black_and_white, STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    const int flags = cell_at(plan, grid, FLAGS, x, y);
    const int flat = flat_grey(ROW(grey, y)[x] ^ flip_of(flags), ROW(paper, y / reduction)[x / reduction],
                               cell_at(plan, grid, MIN_LIGHT, x, y));
    ROW(dst, y)[x] = black_and_white == 0 ? flat : flat < 128 ? 0 : 255;
}
