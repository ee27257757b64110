// SPDX-License-Identifier: Apache-2.0
// The stages of binarize and flatten; document/stages.hpp says what each does. Every image here is bytes in a buffer of
// its own, with no gaps between rows, except where it comes with a step and an offset.

#define IMAGE __global const uchar* restrict
#define RESULT __global uchar* restrict

// Starts a kernel that has a work-item for each of `cols` x `rows` pixels.
#define FOR_THIS_PIXEL                                                                                                 \
    const int x = get_global_id(0), y = get_global_id(1), at = y * cols + x;                                           \
    if (x >= cols || y >= rows)                                                                                        \
    return

Patch patch_at(IMAGE image, int cols, int rows, int x, int y)
{
    const int up = max(y - 1, 0) * cols, here = y * cols, down = min(y + 1, rows - 1) * cols;
    const int left = max(x - 1, 0), right = min(x + 1, cols - 1);
    const Patch p = {image[up + left],   image[up + x],   image[up + right],
                     image[here + left], image[here + x], image[here + right],
                     image[down + left], image[down + x], image[down + right]};
    return p;
}

#define PATCH(image) patch_at(image, cols, rows, x, y)

__kernel void page_grey(int cols, int rows, IMAGE src, int src_step, int src_offset, RESULT dst, int flip)
{
    FOR_THIS_PIXEL;
    dst[at] = grey_at(src + src_offset + y * src_step, x) ^ flip;
}

__kernel void page_deliver(int cols, int rows, IMAGE src, RESULT dst, int dst_step, int dst_offset)
{
    FOR_THIS_PIXEL;
    dst[dst_offset + y * dst_step + x] = src[at];
}

__kernel void page_sample(int cols, int rows, IMAGE src, int src_cols, int2 first, int2 step, RESULT dst)
{
    FOR_THIS_PIXEL;
    dst[at] = src[(first.y + y * step.y) * src_cols + first.x + x * step.x];
}

// Has a work-item for each column.
__kernel void page_find_greys(int cols, int rows, IMAGE src, int src_rows, RESULT found)
{
    FOR_THIS_PIXEL;
    int any_grey = 0;
    for (int row = 0; row < src_rows; row++)
        any_grey |= src[row * cols + x] % 255;
    found[x] = any_grey;
}

__kernel void page_despeckle(int cols, int rows, IMAGE src, RESULT dst)
{
    FOR_THIS_PIXEL;
    dst[at] = despeckle(PATCH(src));
}

__kernel void page_smooth(int cols, int rows, IMAGE src, __constant uchar* weights, int radius, int2 along, RESULT dst)
{
    FOR_THIS_PIXEL;
    int sum = 1 << (SMOOTH_SHIFT - 1);
    for (int i = -radius; i <= radius; i++)
        sum += weights[i + radius] * src[clamp(y + i * along.y, 0, rows - 1) * cols + clamp(x + i * along.x, 0, cols - 1)];
    dst[at] = sum >> SMOOTH_SHIFT;
}

__kernel void page_lightest(int cols, int rows, IMAGE src, int2 src_size, int2 step, int taps, RESULT dst)
{
    FOR_THIS_PIXEL;
    int lightest = 0;
    for (int i = 0; i < taps; i++)
    {
        const int2 from = (int2)(x, y) - i * step;
        if (from.x >= 0 && from.y >= 0 && from.x < src_size.x && from.y < src_size.y)
            lightest = max(lightest, (int)src[from.y * src_size.x + from.x]);
    }
    dst[at] = lightest;
}

__kernel void page_darkest(int cols, int rows, IMAGE src, int2 src_size, int2 step, int taps, RESULT dst)
{
    FOR_THIS_PIXEL;
    int darkest = 255;
    for (int i = 0; i < taps; i++)
        darkest = min(darkest, (int)src[(y + i * step.y) * src_size.x + x + i * step.x]);
    dst[at] = darkest;
}

__kernel void page_divide(int cols, int rows, IMAGE grey, IMAGE paper, IMAGE least_paper, IMAGE least_light, int cell,
                          RESULT flat, RESULT light)
{
    FOR_THIS_PIXEL;
    const int in_grid = y / cell * ((cols + cell - 1) / cell) + x / cell;
    const int paper_here = max(paper[at], least_paper[in_grid]);
    const int light_here = light_at(paper_here, least_light[in_grid]);
    flat[at] = flat_grey(grey[at], paper_here, light_here);
    light[at] = light_here;
}

__kernel void page_slopes(int cols, int rows, IMAGE flat, RESULT dst)
{
    FOR_THIS_PIXEL;
    dst[at] = slope_of(PATCH(flat));
}

__kernel void page_ridges(int cols, int rows, IMAGE flat, IMAGE slopes, RESULT dst)
{
    FOR_THIS_PIXEL;
    dst[at] = ridge_of(PATCH(flat), PATCH(slopes));
}

__kernel void page_weigh(int cols, int rows, IMAGE flat, IMAGE ridges, IMAGE light, Evidence page, __global char* restrict evidence,
                         RESULT links)
{
    FOR_THIS_PIXEL;
    const Patch grey = PATCH(flat);
    evidence[at] = evidence_of(grey, page);
    links[at] = links_of(grey, PATCH(ridges), light[at], page);
}

// Has a work-item for each line. Line x starts at x * spacing, and has `length` pixels that are `step` apart. `other`
// holds the messages along the other axis, unless this is the `first` sweep.
__kernel void page_sweep(int cols, int rows, __global const char* restrict evidence, IMAGE links,
                         __global const char* restrict other, int first, int spacing, int step, int length, int link,
                         __global char* restrict messages)
{
    FOR_THIS_PIXEL;
    int passed = 0, i = x * spacing;
    for (int n = 0; n < length; n++, i += step)
    {
        messages[i] = passed;
        passed = message(passed + evidence[i] + (first ? 0 : other[i]), links[i] & link);
    }
    passed = 0;
    i -= step;
    for (int n = 1; n < length; n++, i -= step)
    {
        passed = message(passed + evidence[i] + (first ? 0 : other[i]), links[i - step] & link);
        messages[i - step] += passed;
    }
}

__kernel void page_decide(int cols, int rows, __global const char* restrict evidence,
                          __global const char* restrict across, __global const char* restrict down, RESULT dst)
{
    FOR_THIS_PIXEL;
    dst[at] = evidence[at] + across[at] + down[at] > 0 ? 0 : 255;
}
