// SPDX-License-Identifier: Apache-2.0
// The pixel network of binarize, with a work-item for each square. binarize/stripe.cpp does the same on the CPU. The
// host defines WEIGHTS, from the layer PATCHES on. All work-items read the same weight at the same time.

#define PLANE __global const short16* restrict
#define NEW_PLANE __global short16* restrict
#define PIXELS __global const short* restrict

// Unrolling puts the weights into the instructions, which halves the time of these kernels on an H200. A small GPU may
// lack the cache for so much code.
#ifdef cl_nv_pragma_unroll
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED
#endif

int16 weights_at(int row)
{
    return convert_int16(vload16(row - PATCHES, WEIGHTS));
}

int16 biases_of(int layer)
{
    return weights_at(layer) * (1 << WEIGHT_BITS) + (1 << (WEIGHT_BITS - 1));
}

short16 values_of(int16 sums, int least)
{
    // Oclgrind gets the forms of clamp and max wrong that mix vectors with scalars.
    return convert_short16(clamp(sums >> WEIGHT_BITS, (int16)least, (int16)(int)MAX_VALUE));
}

// Each of these gives the sum of its inputs times the weights from `row` on.
int16 weigh2(int row, short2 inputs)
{
    return weights_at(row) * (int)inputs.s0 + weights_at(row + 1) * (int)inputs.s1;
}

int16 weigh6(int row, short8 inputs)
{
    return weigh2(row, inputs.s01) + weigh2(row + 2, inputs.s23) + weigh2(row + 4, inputs.s45);
}

int16 weigh8(int row, short8 inputs)
{
    return weigh6(row, inputs) + weigh2(row + 6, inputs.s67);
}

int16 weigh16(int row, short16 inputs)
{
    return weigh8(row, inputs.lo) + weigh8(row + 8, inputs.hi);
}

// The sums of a 3 x 3 layer around (x, y) in a plane of `size`. A `coarse` plane of half that size is added to it.
int16 convolved(int layer, PLANE plane, PLANE coarse, int2 size, int x, int y)
{
    int16 sums = biases_of(layer);
    UNROLLED for (int i = 0; i < 9; i++)
    {
        const int u = x + i % 3 - 1, v = y + i / 3 - 1;
        if (u >= 0 && v >= 0 && u < size.x && v < size.y)
        {
            short16 inputs = plane[v * size.x + u];
            if (coarse != 0)
                inputs += coarse[v / 2 * (size.x / 2) + u / 2];
            sums += weigh16(layer + 1 + i * CHANNELS, inputs);
        }
    }
    return sums;
}

// The row `i` of the patch of the block (x, y), from its column `left` on. The page is `cols` blocks wide.
short8 patch_row(PIXELS pixels, int cols, int x, int y, int i, int left)
{
    return vload8(0, pixels + ((BLOCK * y + 2 + i) * (cols + 2) + x) * BLOCK + 2 + left);
}

#define MAY_HOLD_INK(per_cell) (windows[y / (per_cell) * (cols / (per_cell)) + x / (per_cell)].run > 0)

// The body of a kernel for a layer with this many squares across a cell.
#define LAYER(per_cell, sums)                                                                                          \
    FOR_THIS_ITEM;                                                                                                     \
    const int2 size = (int2)(cols, rows);                                                                              \
    if (MAY_HOLD_INK(per_cell))                                                                                        \
        dst[at] = values_of(sums, 0);                                                                                  \
    else                                                                                                               \
        dst[at] = 0

int16 patch_sums(PIXELS pixels, int cols, int x, int y)
{
    int16 sums = biases_of(PATCHES);
    UNROLLED for (int i = 0; i < 8; i++)
        sums += weigh8(PATCHES + 1 + 8 * i, patch_row(pixels, cols, x, y, i, 0));
    return sums;
}

__kernel void ink_patches(ITEMS, WINDOWS windows, PIXELS pixels, NEW_PLANE dst)
{
    LAYER(4, patch_sums(pixels, size.x, x, y));
}

__kernel void ink_blocks(ITEMS, WINDOWS windows, PLANE patches, NEW_PLANE dst)
{
    LAYER(4, convolved(BLOCKS, patches, 0, size, x, y));
}

__kernel void ink_halves(ITEMS, WINDOWS windows, PLANE blocks, NEW_PLANE dst)
{
    LAYER(2, convolved(HALVES, blocks, 0, 2 * size, 2 * x, 2 * y));
}

__kernel void ink_whole_cells(ITEMS, WINDOWS windows, PLANE halves, NEW_PLANE dst)
{
    LAYER(1, convolved(CELLS, halves, 0, 2 * size, 2 * x, 2 * y) +
                 weigh16(CELLS + OF_3X3, vload16(0, windows[at].context)));
}

__kernel void ink_wide(ITEMS, WINDOWS windows, PLANE cells, NEW_PLANE dst)
{
    LAYER(1, convolved(WIDE, cells, 0, size, x, y));
}

__kernel void ink_halves_up(ITEMS, WINDOWS windows, PLANE halves, PLANE wide, NEW_PLANE dst)
{
    LAYER(2, convolved(HALVES_UP, halves, wide, size, x, y));
}

int16 ink_sums(PIXELS pixels, int cols, int x, int y, short16 guide)
{
    int16 of_ink = biases_of(INK);
    UNROLLED for (int quarter = 0; quarter < 4; quarter++)
    {
        const int layer = QUARTERS + quarter * OF_QUARTER;
        int16 sums = biases_of(layer) + weigh16(layer + 1 + 6 * 6, guide);
        UNROLLED for (int i = 0; i < 6; i++)
            sums += weigh6(layer + 1 + 6 * i, patch_row(pixels, cols, x, y, quarter / 2 * 2 + i, quarter % 2 * 2));
        of_ink += weigh16(INK + 1 + quarter * CHANNELS, values_of(sums, 0));
    }
    return of_ink;
}

// Runs the last layers for a block. It writes black and white, or the scores if the page has been reduced.
__kernel void ink_decide(ITEMS, WINDOWS windows, PIXELS pixels, PLANE blocks, PLANE halves_up, STEPPED(IMAGE, grey),
                         int2 size, Look look, int reduction, STEPPED(RESULT, dst))
{
    FOR_THIS_ITEM;
    short ink[BLOCK * BLOCK], picture[BLOCK * BLOCK];
    const bool may_hold_ink = MAY_HOLD_INK(4);
    if (may_hold_ink)
    {
        const short16 guide = values_of(convolved(BLOCKS_UP, blocks, halves_up, (int2)(cols, rows), x, y), 0);
        short16 of_ink = values_of(biases_of(ANY_INK) + weigh16(ANY_INK + 1, guide), -MAX_VALUE);
        if (of_ink.s0 + look.bias >= BARE)
            of_ink = values_of(ink_sums(pixels, cols, x, y, guide), -MAX_VALUE);
        vstore16(of_ink, 0, ink);
        vstore16(values_of(biases_of(PICTURE) + weigh16(PICTURE + 1, guide), -MAX_VALUE), 0, picture);
    }
    UNROLLED for (int i = 0; i < BLOCK * BLOCK; i++)
    {
        const int u = BLOCK * x + i % BLOCK, v = BLOCK * y + i / BLOCK;
        const int score = may_hold_ink ? score_of(ink[i] + look.bias, picture[i]) : PLAIN_SCORE;
        if (u < size.x && v < size.y)
        {
            const int tone = (score & 1) != 0 ? ROW(grey, v)[u] ^ look.flip : 0;
            ROW(dst, v)[u] = reduction > 1 ? score & 255 : black_or_white(score, tone, dither_level(u, v, look));
        }
    }
}
