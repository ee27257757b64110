// SPDX-License-Identifier: Apache-2.0
// Makes a page grey, and reduces it. flatten/grey.hpp describes both.

#define BACKGROUND_SIDE (2 * BACKGROUND_REACH + 1)
#define BACKGROUND_AREA (BACKGROUND_SIDE * BACKGROUND_SIDE)

// Writes three grids: the medians of the grey and of the two chromas around each cell, which it finds bit by bit.
// medianChroma in flatten/grey.cpp explains why some samples are replaced.
__kernel void page_background(ITEMS, STEPPED(IMAGE, src), int2 size, int channels, int pitch,
                              RESULT medians)
{
    FOR_THIS_ITEM;
    int samples[BACKGROUND_AREA];
    for (int i = 0; i < BACKGROUND_AREA; i++)
    {
        const int u = clamp(x + i % BACKGROUND_SIDE - BACKGROUND_REACH, 0, cols - 1);
        const int v = clamp(y + i / BACKGROUND_SIDE - BACKGROUND_REACH, 0, rows - 1);
        IMAGE pixel = ROW(src, middle_of(v, pitch, size.y)) + middle_of(u, pitch, size.x) * channels;
        const int grey = grey_of(pixel);
        samples[i] = grey | chroma_of(pixel[0], grey) << 8 | chroma_of(pixel[2], grey) << 16 | ((u + v) & 1) << 24;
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
        for (int i = 0; i < BACKGROUND_AREA && which == 0; i++)
        {
            if (((samples[i] & 255) < DARK_BACKGROUND) != (median < DARK_BACKGROUND))
                samples[i] = (samples[i] >> 24) * 0xFFFF00;
        }
    }
}

// Writes the five grids of a Background.
__kernel void page_background_ranges(ITEMS, IMAGE medians, RESULT grids)
{
    FOR_THIS_ITEM;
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

__kernel void page_grey(ITEMS, STEPPED(IMAGE, src), int channels, IMAGE grids, int4 grid, RESULT dst)
{
    FOR_THIS_ITEM;
    IMAGE pixel = ROW(src, y) + x * channels;
    const Background background = {cell_at(grids, grid, 0, x, y), cell_at(grids, grid, 1, x, y),
                                   cell_at(grids, grid, 2, x, y), cell_at(grids, grid, 3, x, y),
                                   cell_at(grids, grid, 4, x, y)};
    dst[at] = grey_with_colour(grey_of(pixel), pixel[0], pixel[2], background);
}

__kernel void page_reduce(ITEMS, STEPPED(IMAGE, src), int2 size, int reduction, RESULT dst)
{
    FOR_THIS_ITEM;
    int sum = reduction * reduction / 2;
    for (int j = 0; j < reduction; j++)
    {
        for (int i = 0; i < reduction; i++)
            sum += ROW(src, min(y * reduction + j, size.y - 1))[min(x * reduction + i, size.x - 1)];
    }
    dst[at] = sum / (reduction * reduction);
}
