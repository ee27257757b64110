// SPDX-License-Identifier: Apache-2.0
// What binarize computes for one pixel, apart from its layers. This file is both OpenCL C and C++. The includer defines
// RULE, to declare a function.

// The place of a pixel between the middles of two cells, in 65536ths of twice their distance.
RULE int share_of(int pixel)
{
    return (2 * ((pixel + CELL / 2) % CELL) + 1) << 10;
}

RULE int between(int first, int second, int share)
{
    return first + 2 * ((second - first) * share >> 16);
}

// The input of the pixel network: how far a grey lies from its window's mean, over twice the window's deviation.
RULE int normalised(int grey, int mean, int gain, int sign)
{
    const int value = sign * ((128 * grey - mean) * gain >> 16);
    return value < -MAX_FEATURE ? -MAX_FEATURE : value > MAX_FEATURE ? MAX_FEATURE : value;
}

// A score is a signed byte for a pixel: its log-odds of ink in 16ths. The lowest bit is set instead in a picture.
RULE int score_of(int ink, int picture)
{
    const int eighths = ink >> 3;
    return 2 * (eighths < -64 ? -64 : eighths > 63 ? 63 : eighths) + (picture > 0);
}

// A pixel of a picture is black below this grey. It is Bayer's ordered dither, 8 x 8. The ends of the range are plain,
// so that grain leaves no dots on the paper.
RULE int dither_level(int x, int y, Look look)
{
    const int z = x ^ y;
    const int rank = (z & 1) << 5 | (y & 1) << 4 | (z & 2) << 2 | (y & 2) << 1 | (z & 4) >> 1 | (y & 4) >> 2;
    return (30 + 7 * rank) * look.white >> 9;
}

RULE int black_or_white(int score, int grey, int level)
{
    return score >= 0 || ((score & 1) != 0 && grey < level) ? 0 : 255;
}

// The scores of a reduced page are enlarged bilinearly. This is how far a pixel lies from the middle of its reduced
// pixel, in halves of a pixel.
RULE int offset_in(int pixel, int reduction)
{
    return 2 * (pixel % reduction) + 1 - reduction;
}

// Oclgrind lacks the instruction that its compiler makes of an absolute value.
RULE int blended(int own, int other, int offset, int reduction)
{
    return 2 * reduction * own + offset * (offset < 0 ? own - other : other - own);
}

// `sum` is the blend, both ways, of scores with their lowest bit set. `own` is the nearest score.
RULE int enlarged_score(int sum, int own)
{
    return (sum > 0 ? 0 : -2) + (own & 1);
}
