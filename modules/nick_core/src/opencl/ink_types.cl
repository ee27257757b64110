// SPDX-License-Identifier: Apache-2.0
// The constants and records that the host, the CPU's rows and the kernels of binarize share. This file is both OpenCL C
// and C++. binarize/model.hpp describes the layers.

enum
{
    // The sides of the squares that the networks work on, in pixels. A half has half the side of a cell.
    CELL = 16,
    BLOCK = 4,
    // Each layer gives this many values for each of its squares.
    CHANNELS = 16,
    // The coarse layers of the region network are two such layers side by side.
    COARSE_CHANNELS = 2 * CHANNELS,
    // A cell has CHANNELS features, and this many more that only the first layer takes.
    EXTRAS = 8,
    // Values have VALUE_BITS bits of fraction, and weights have WEIGHT_BITS. With this limit, no sum overflows.
    VALUE_BITS = 8,
    WEIGHT_BITS = 10,
    MAX_VALUE = 4095,
    MAX_FEATURE = 2047,
    // The last layers' value for log-odds of 1.
    LOGIT = 64,
    // A block is bare if ANY_INK gives it less than this.
    BARE = -3 * LOGIT,
    // The score of a pixel of plain paper.
    PLAIN_SCORE = -128
};

// Where each layer starts, in rows of CHANNELS weights. A layer has a row of biases, and a row for each input.
enum
{
    OF_1X1 = 1 + CHANNELS,
    OF_3X3 = 1 + 9 * CHANNELS,
    // A round has two sweeps, each with its gates and its merge, and a 3 x 3 layer.
    OF_ROUND = 2 * (OF_1X1 + 1 + 2 * CHANNELS) + OF_3X3,
    OF_COARSE_ROUND = 2 * (2 * (1 + COARSE_CHANNELS + 1 + 2 * COARSE_CHANNELS) + 1 + 9 * COARSE_CHANNELS),
    OF_QUARTER = OF_1X1 + 6 * 6,

    FIRST = 0,
    SECOND = FIRST + OF_3X3 + EXTRAS,
    DOWN = SECOND + OF_3X3,
    COARSE = DOWN + 2 * OF_3X3,
    UP = COARSE + 2 * OF_COARSE_ROUND,
    FINE = UP + 1 + COARSE_CHANNELS,
    OPINIONS = FINE + OF_ROUND,
    CONTEXT = OPINIONS + OF_1X1,

    PATCHES = CONTEXT + OF_1X1 + CHANNELS,
    BLOCKS = PATCHES + 1 + 8 * 8,
    HALVES = BLOCKS + OF_3X3,
    CELLS = HALVES + OF_3X3,
    WIDE = CELLS + OF_3X3 + CHANNELS,
    HALVES_UP = WIDE + OF_3X3,
    BLOCKS_UP = HALVES_UP + OF_3X3,
    QUARTERS = BLOCKS_UP + OF_3X3,
    INK = QUARTERS + 4 * OF_QUARTER,
    PICTURE = INK + 1 + 4 * CHANNELS,
    ANY_INK = PICTURE + OF_1X1,
    WEIGHT_ROWS = ANY_INK + OF_1X1
};

// What is measured in a cell, in 256ths of a grey level, or of a square one. The first four are taken over the means of
// 2 x 2 pixels. Beyond the page, its last row and column repeat.
typedef struct
{
    int mean, variance, low, high;
    int step;     // the largest difference between neighbouring pixels
    int slope;    // the mean gradient
    int grain;    // the mean diagonal detail, which is mostly noise
    int mid_grey; // the largest min(grey, 255 - grey), which is 0 for black and white
} Cell;

// What the pixel network is told of a cell. The mean and the deviation are those of the 3 x 3 cells around it.
typedef struct
{
    short mean; // in 128ths of a grey level, and shifted by the region network
    short gain; // 65536 over the deviation
    short sign; // -1 for light text, and 1 for dark text
    short run;  // how many cells from here to the right may hold ink; or negated, how many are plain paper
    short context[CHANNELS]; // what the layer CONTEXT gives
} Window;

// How a page is read and written. The flip is 255 to invert the greys, and 0 to keep them.
typedef struct
{
    int flip;
    int bias; // is added to the value for ink
    int white; // the grey from which a picture has no dots
} Look;
