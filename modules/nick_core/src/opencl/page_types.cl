// SPDX-License-Identifier: Apache-2.0
// The constants and records that the host, the CPU's rows and the kernels of flatten share. This file is both OpenCL C
// and C++.

enum
{
    // On a background darker than this, coloured ink is made lighter instead of darker.
    DARK_BACKGROUND = 96,
    // Cameras and JPEG give neutral paper this much colour.
    CHROMA_NOISE = 8,
    // The background's colour is the median of the samples within this many cells, and its range is taken as far again.
    BACKGROUND_REACH = 2,

    // The weights of a smoothing kernel add up to this.
    SMOOTHING_SUM = 32,
    // The closing at full resolution reaches this far. Wider strokes are bridged on the grid of cells.
    CLOSING_REACH = 6,

    // A pixel's contrast is how far it lies below the paper, and is at most this.
    MAX_CONTRAST = 2047
};

// The flags of a cell. Those of a frame have neither polarity.
enum
{
    DARK_TEXT = 1,
    LIGHT_TEXT = 2,
    PICTURE = 4
};

// The weights of a symmetric filter with five taps.
typedef struct
{
    int centre, inner, outer;
} Smoothing;
