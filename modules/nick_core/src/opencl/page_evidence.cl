// SPDX-License-Identifier: Apache-2.0
// The evidence phase. flatten/cpu_evidence.cpp does the same on the CPU.

// Has a group for each tile. `marks` gets what each pixel becomes if it is ink.
__kernel void page_evidence(ITEMS, STEPPED(IMAGE, grey), IMAGE smooth, IMAGE paper, IMAGE plan, int4 grid,
                            Thresholds page, __global char* restrict evidence, RESULT exits, RESULT marks)
{
    __local short contrasts[TILE_SIDE + 4][TILE_SIDE + 4], gradients[TILE_SIDE + 2][TILE_SIDE + 2];
    const int left = get_group_id(0) * TILE_SIDE, top = first_row + get_group_id(1) * TILE_SIDE;
    FOR_EACH_PLACE(TILE_SIDE + 4, TILE_SIDE + 4)
    {
        const int x = clamp(left + i - 2, 0, cols - 1), y = clamp(top + j - 2, 0, rows - 1), at = y * cols + x;
        contrasts[j][i] = contrast_of(smooth[at] ^ flip_of(cell_at(plan, grid, FLAGS, x, y)), paper[at],
                                      cell_at(plan, grid, MIN_LIGHT, x, y), page.gain);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_PLACE(TILE_SIDE + 2, TILE_SIDE + 2)
    {
        const int u = clamp(left + i - 1, 0, cols - 1) - left + 2, v = clamp(top + j - 1, 0, rows - 1) - top + 2;
        const Patch contrast = TILE_PATCH(contrasts, u, v);
        gradients[j][i] = gradient_of(contrast);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_PLACE(min(TILE_SIDE, cols - left), min(TILE_SIDE, rows - top))
    {
        const int x = left + i, y = top + j, at = y * cols + x;
        const Patch contrast = TILE_PATCH(contrasts, i + 2, j + 2), gradient = TILE_PATCH(gradients, i + 1, j + 1);
        const Patch original = IMAGE_PATCH(grey, x, y, (int2)(cols, rows));
        const int peak = suppress_non_maxima(contrast, gradient);
        const int edge = above(peak, gradient_threshold(cell_at(plan, grid, WEAK, x, y)));
        const int fringe = is_fringe(original, flip_of(cell_at(plan, grid, FLAGS, x, y)), paper[at], page);
        evidence[at] = evidence_of(contrast, cell_at(plan, grid, MIDTONE, x, y), edge & fringe, page);
        exits[at] = edge & exits_of(contrast);
        marks[at] = mark_of(edge & vote_of(peak, gradient_threshold(cell_at(plan, grid, STRONG, x, y))), fringe);
    }
}

// A row of a tile is one word longer than it need be, so that the work-items of a sweep use different banks.
#define PITCH (TILE + 4)

// Min-sum belief propagation: passes messages both ways along one line of a tile, and leaves the sum of the two that
// reach each pixel. `other` holds those along the other axis.
void sweep(__local const char* evidence, __local const uchar* exits, __local const char* other, __local char* messages,
           int at, int step, int forwards, int backwards)
{
    int passed = 0;
    messages[at] = 0;
    for (int n = 1; n < TILE; n++, at += step)
    {
        const int cost = (exits[at] & forwards) | (exits[at + step] & backwards) ? 0 : CUT_COST;
        passed = clamp(passed + evidence[at] + other[at], -cost, cost);
        messages[at + step] = passed;
    }
    passed = 0;
    for (int n = 1; n < TILE; n++, at -= step)
    {
        const int cost = (exits[at - step] & forwards) | (exits[at] & backwards) ? 0 : CUT_COST;
        passed = clamp(passed + evidence[at] + other[at], -cost, cost);
        messages[at - step] += passed;
    }
}

// Has a row of work-items for the core of each tile, and clears the marks of the pixels that come out as paper. It also
// initialises the `sets` of the label phase.
__kernel void page_propagate(ITEMS, __global const char* restrict all_evidence, IMAGE all_exits,
                             RESULT marks, __global int* restrict sets)
{
    __local char evidence[TILE * PITCH], across[TILE * PITCH], down[TILE * PITCH];
    __local uchar exits[TILE * PITCH];
    const int left = get_group_id(0) * TILE_CORE, top = first_row + get_group_id(1) * TILE_CORE;
    FOR_EACH_PLACE(TILE, TILE)
    {
        const int x = left + i - TILE_HALO, y = top + j - TILE_HALO;
        const bool inside = x >= 0 && y >= 0 && x < cols && y < rows;
        evidence[j * PITCH + i] = inside ? all_evidence[y * cols + x] : 0;
        exits[j * PITCH + i] = inside ? all_exits[y * cols + x] : 0;
        down[j * PITCH + i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int round = 0; round < ROUNDS; round++)
    {
        for (int line = get_local_id(0); line < TILE; line += get_local_size(0))
            sweep(evidence, exits, down, across, line * PITCH, 1, EXIT_RIGHT, EXIT_LEFT);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int line = get_local_id(0); line < TILE; line += get_local_size(0))
            sweep(evidence, exits, across, down, line, PITCH, EXIT_DOWN, EXIT_UP);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    FOR_EACH_PLACE(min((int)TILE_CORE, cols - left), min((int)TILE_CORE, rows - top))
    {
        const int at = (j + TILE_HALO) * PITCH + i + TILE_HALO;
        if (evidence[at] + across[at] + down[at] <= 0)
            marks[(top + j) * cols + left + i] = 0;
        if ((i | j) % 2 == 0)
            sets[(top + j) / 2 * ((cols + 1) / 2) + (left + i) / 2] = NO_VOTES;
    }
}
