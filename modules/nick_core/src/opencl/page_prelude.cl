// SPDX-License-Identifier: Apache-2.0
// What the kernels of binarize and flatten share, and what their rules ask of their includer.
//
// An image with no step and offset has a buffer of its own, with no gaps between its rows. Defined by the host: the
// GREY_* weights and TILE_SIDE.

#define RULE
typedef int Value;
#define above(a, b) (-((a) > (b)))
#define pick(mask, a, b) ((mask) ? (a) : (b))
#define scaled(a, b) ((a) * (b) >> 16)
#define ratio(a, b, c) min((a) * (b) / (c), (int)MAX_CONTRAST)

#define IMAGE __global const uchar* restrict
#define RESULT __global uchar* restrict

// An image of the caller's, and the start of one of its rows.
#define STEPPED(type, name) type name, int name##_step, int name##_offset
#define ROW(name, y) (name + name##_offset + (y)*name##_step)

// The first arguments of each kernel: the size of what it writes, and where the band of this launch starts.
#define ITEMS int cols, int rows, int first_row

// Starts a kernel that has a work-item for each of `cols` x `rows` items.
#define FOR_THIS_ITEM                                                                                                  \
    const int x = get_global_id(0), y = first_row + get_global_id(1), at = y * cols + x;                               \
    if (x >= cols || y >= rows)                                                                                        \
    return

// Shares `width` x `height` places among the work-items of a group, whatever its shape.
#define FOR_EACH_PLACE(width, height)                                                                                  \
    for (int j = get_local_id(1); j < (height); j += get_local_size(1))                                                \
        for (int i = get_local_id(0); i < (width); i += get_local_size(0))

// The patch around column x of three rows.
#define PATCH(above, here, below, left, x, right)                                                                      \
    {                                                                                                                  \
        (above)[left], (above)[x], (above)[right], (here)[left], (here)[x], (here)[right], (below)[left], (below)[x],  \
            (below)[right]                                                                                             \
    }
#define IMAGE_PATCH(name, x, y, size)                                                                                  \
    PATCH(ROW(name, max(y - 1, 0)), ROW(name, y), ROW(name, min(y + 1, (size).s1 - 1)), max(x - 1, 0), x,              \
          min(x + 1, (size).s0 - 1))

// A Plan's grids lie one below the other, in this order. `grid` is their width, their height and the side of a cell.
enum
{
    FLAGS,
    MIN_PAPER,
    MIN_LIGHT
};

int cell_at(IMAGE grids, int4 grid, int which, int x, int y)
{
    return grids[(which * grid.s1 + y / grid.s2) * grid.s0 + x / grid.s2];
}

int grey_of(IMAGE bgr)
{
    return (bgr[0] * GREY_BLUE + bgr[1] * GREY_GREEN + bgr[2] * GREY_RED + (1 << (GREY_SHIFT - 1))) >> GREY_SHIFT;
}

// The middle of a cell, or the last pixel if that comes sooner.
int middle_of(int index, int cell, int length)
{
    return min(index * cell + cell / 2, length - 1);
}
