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

    // A pixel's contrast is how far it lies below the paper. It is scaled so that the page's typical ink has this
    // value.
    INK_CONTRAST = 512,
    MAX_CONTRAST = 2047,
    // The plan's gradients are divided by this, to fit their code.
    GRADIENT_UNIT = 4,
    // The tangent of 22.5 degrees, in 65536ths. It sorts gradient directions into the four bins of Canny's detector.
    TAN_22_5 = 27146,

    // Contrast alone may veto ink, but adds at most this many quarters of evidence for it, so that a soft blot stays
    // paper.
    TONE_FOR_INK = 4,
    // What it costs to put ink and paper side by side where there is no edge. Two messages of this size fit a byte.
    CUT_COST = 60,
    // Belief propagation runs in overlapping square tiles. Only the core of a tile is kept; the halo lets messages from
    // outside reach it.
    TILE = 64,
    TILE_HALO = 8,
    TILE_CORE = TILE - 2 * TILE_HALO,
    // Two rounds of row and column sweeps carry evidence around three corners. More rounds change almost nothing.
    ROUNDS = 2
};

// The flags of a cell. Those of a frame have neither polarity.
enum
{
    DARK_TEXT = 1,
    LIGHT_TEXT = 2,
    PICTURE = 4
};

// The exits of a pixel: the directions in which a cut between it and its neighbour costs nothing.
enum
{
    EXIT_LEFT = 1,
    EXIT_RIGHT = 2,
    EXIT_UP = 4,
    EXIT_DOWN = 8
};

// A mark is the byte that the evidence phase leaves for each pixel, and is 0 for paper. Otherwise it has MEMBER set,
// and its vote plus NO_VOTE in the low bits. A FRINGE pixel connects its blob and votes, but is written as white.
enum
{
    // Each edge pixel votes -1, and a strong one adds this. So a blob stays if a fifteenth of its edge is strong.
    STRONG_VOTE = 15,
    VOTE_BITS = 31,
    NO_VOTE = 8,
    FRINGE = 64,
    MEMBER = 128
};

// The members of a block of 2 x 2 pixels.
enum
{
    TOP_LEFT = 1,
    TOP_RIGHT = 2,
    BOTTOM_LEFT = 4,
    BOTTOM_RIGHT = 8
};

// In the union-find, the entry of a blob's root block is this value plus the blob's votes, and so is negative. Any
// other block's entry is the index of an earlier block of its blob.
enum
{
    NO_VOTES = -(1 << 30)
};

// The weights of a symmetric filter with five taps.
typedef struct
{
    int centre, inner, outer;
} Smoothing;

// The values, measured on each page, that turn its pixels into evidence. Gradients are those of the contrast.
typedef struct
{
    int gain;           // turns a share of the light into a contrast
    int fringe;         // the share of its darkest neighbour's contrast that ink must have, in 16384ths
    int laplacian_gain; // in 65536ths
    int tone_gain;      // in 32768ths
    int tone_against;   // the most evidence that contrast alone gives against ink, in quarters
    int votes_needed;   // for a blob to stay
} Thresholds;
