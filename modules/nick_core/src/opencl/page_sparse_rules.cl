// SPDX-License-Identifier: Apache-2.0
// The rules of flatten that few pixels need, so that the CPU too takes them one by one. This file is both OpenCL C and
// C++. The includer defines RULE, to declare a function.

// ---- Blobs. The members of a block of 2 x 2 pixels all touch, so blocks are joined instead of pixels.

// Whether a block touches its earlier neighbour at (dx, dy): to its left, or one of the three above it.
RULE bool touches(int members, int neighbours, int dx, int dy)
{
    const int own = dy == 0 ? TOP_LEFT | BOTTOM_LEFT : dx < 0 ? TOP_LEFT : dx > 0 ? TOP_RIGHT : TOP_LEFT | TOP_RIGHT;
    const int other = dy == 0  ? TOP_RIGHT | BOTTOM_RIGHT
                      : dx < 0 ? BOTTOM_RIGHT
                      : dx > 0 ? BOTTOM_LEFT
                               : BOTTOM_LEFT | BOTTOM_RIGHT;
    return (members & own) != 0 && (neighbours & other) != 0;
}

// The output for a pixel of a blob that is kept.
RULE int black_or_white(int mark)
{
    return (mark & (MEMBER | FRINGE)) == MEMBER ? 0 : 255;
}

// ---- Reduced pages. The square between the centres of four reduced pixels is a quad. It is filled with their colour
// if they agree. If not, an contour runs through it, which the page's own pixels place more finely.

// The first pixel of the page in the quad that ends at this reduced pixel. It may lie outside the page.
RULE int quad_start(int at, int reduction)
{
    return at * reduction - (reduction + 1) / 2;
}

// The grey on the contour, from the 4 x 4 reduced pixels around such a quad: the mean of the neighbours that differ.
RULE int contour_grey(const int* binary, const int* grey)
{
    int sum = 0, count = 0;
    for (int i = 0; i < 16; i++)
    {
        const int across = i % 4 < 3 && binary[i] != binary[i + 1], down = i < 12 && binary[i] != binary[i + 4];
        sum += (across ? grey[i] + grey[i + 1] : 0) + (down ? grey[i] + grey[i + 4] : 0);
        count += 2 * (across + down);
    }
    return (sum + count / 2) / count;
}

// ---- Pictures

// Bayer's ordered dither, 8 x 8. The ends of the range are plain, so that grain leaves no dots on the paper.
RULE int dithered(int flat, int x, int y)
{
    const int z = x ^ y;
    const int rank = (z & 1) << 5 | (y & 1) << 4 | (z & 2) << 2 | (y & 2) << 1 | (z & 4) >> 1 | (y & 4) >> 2;
    return flat > 14 + 7 * rank / 2 ? 255 : 0;
}
