// SPDX-License-Identifier: Apache-2.0
// The label phase: a union-find with a work-item for each block of 2 x 2 pixels. flatten/cpu_label.cpp does the same
// on the CPU. Entries of `sets` that other work-items may change are accessed atomically.

int mark_at(IMAGE marks, int2 size, int x, int y)
{
    return x >= 0 && y >= 0 && x < size.x && y < size.y ? marks[y * size.x + x] : 0;
}

int4 block_at(IMAGE marks, int2 size, int x, int y)
{
    return (int4)(mark_at(marks, size, 2 * x, 2 * y), mark_at(marks, size, 2 * x + 1, 2 * y),
                  mark_at(marks, size, 2 * x, 2 * y + 1), mark_at(marks, size, 2 * x + 1, 2 * y + 1));
}

int members_at(IMAGE marks, int2 size, int x, int y)
{
    const int4 block = block_at(marks, size, x, y);
    return members_of(block.s0, block.s1, block.s2, block.s3);
}

// Compresses the path on its way, so that a long rule or a dark halftone takes time only in proportion to its size.
int root_of(volatile __global int* sets, int block)
{
    int parent = atomic_or(sets + block, 0);
    while (parent >= 0)
    {
        const int grandparent = atomic_or(sets + parent, 0);
        atomic_min(sets + block, grandparent < 0 ? parent : grandparent);
        block = parent;
        parent = grandparent;
    }
    return block;
}

void unite(volatile __global int* sets, int a, int b)
{
    a = root_of(sets, a);
    b = root_of(sets, b);
    while (a != b)
    {
        // If another work-item has meanwhile given the later root a parent, that parent is united instead.
        const int first = min(a, b), was = atomic_cmpxchg(sets + max(a, b), NO_VOTES, first);
        a = first;
        b = was == NO_VOTES ? first : was;
    }
}

__kernel void blobs_unite(ITEMS, IMAGE marks, int2 size, volatile __global int* sets)
{
    FOR_THIS_ITEM;
    const int members = members_at(marks, size, x, y);
    for (int i = 0; i < 4 && members != 0; i++)
    {
        const int dx = i == 0 ? -1 : i - 2, dy = i == 0 ? 0 : -1;
        if (touches(members, members_at(marks, size, x + dx, y + dy), dx, dy))
            unite(sets, at, at + dy * cols + dx);
    }
}

__kernel void blobs_vote(ITEMS, IMAGE marks, int2 size, volatile __global int* sets)
{
    FOR_THIS_ITEM;
    const int4 block = block_at(marks, size, x, y);
    if (any(block != 0))
        atomic_add(sets + root_of(sets, at),
                   vote_in(block.s0) + vote_in(block.s1) + vote_in(block.s2) + vote_in(block.s3));
}

__kernel void blobs_keep(ITEMS, IMAGE marks, int2 size, __global const int* restrict sets, int needed,
                         STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    int entry = sets[at];
    while (entry >= 0)
        entry = sets[entry];
    for (int v = 2 * y; v < min(2 * y + 2, size.y); v++)
    {
        for (int u = 2 * x; u < min(2 * x + 2, size.x); u++)
            ROW(dst, v)[u] = entry - NO_VOTES >= needed ? black_or_white(marks[v * size.x + u]) : 255;
    }
}

// Has a work-item for each quad, so one more each way than the reduced page has pixels.
__kernel void page_enlarge(ITEMS, IMAGE binary, IMAGE reduced, STEPPED(IMAGE, grey), int2 size,
                           int reduction, IMAGE plan, int4 grid, STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    const int flip = flip_of(cell_at(plan, grid, FLAGS, min(x, cols - 2), min(y, rows - 2)));
    int colours[16], greys[16];
    for (int i = 0; i < 16; i++)
    {
        const int from = clamp(y + i / 4 - 2, 0, rows - 2) * (cols - 1) + clamp(x + i % 4 - 2, 0, cols - 2);
        colours[i] = binary[from];
        greys[i] = reduced[from] ^ flip;
    }
    const bool agree = colours[5] == colours[6] && colours[5] == colours[9] && colours[5] == colours[10];
    const int contour = agree ? 0 : contour_grey(colours, greys);
    for (int v = max(quad_start(y, reduction), 0); v < min(quad_start(y + 1, reduction), size.y); v++)
    {
        for (int u = max(quad_start(x, reduction), 0); u < min(quad_start(x + 1, reduction), size.x); u++)
            ROW(dst, v)[u] = agree ? colours[5] : (ROW(grey, v)[u] ^ flip) <= contour ? 0 : 255;
    }
}
