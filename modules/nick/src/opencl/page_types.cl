// SPDX-License-Identifier: Apache-2.0
// The constants and records that the host, the CPU's rows and the kernels of binarize share. This file is both OpenCL C
// and C++.

enum
{
    // On a ground darker than this, coloured ink is made lighter instead of darker.
    DARK_GROUND = 96,
    // Cameras and JPEG give neutral paper this much colour.
    CHROMA_NOISE = 8,
    // The ground's colour is the median of the samples within this many cells, and its range is taken as far again.
    GROUND_REACH = 2,

    // The weights of a smoothing kernel add up to this.
    SMOOTHING_SUM = 32,
    // The closing at full resolution reaches this far. Wider strokes are bridged on the grid of cells.
    CLOSING_REACH = 6,

    // Depths are scaled so that the page's typical ink has this one, whatever its contrast.
    INK_DEPTH = 512,
    DEEPEST = 2047,
    // The plan's slopes are divided by this, to fit their code.
    SLOPE_UNIT = 4,
    // In 65536ths.
    TAN_22_5 = 27146,

    // Depth alone may veto ink, but only nudges towards it, by this many quarters. So a soft blot stays paper.
    TONE_FOR_INK = 4,
    // What it costs to put ink and paper side by side where there is no edge. Two messages of this size fit a byte.
    CUT_COST = 60,
    // Messages pass within square tiles. Only the core of a tile is kept, and the rest is the run-up to it.
    TILE = 64,
    TILE_HALO = 8,
    TILE_CORE = TILE - 2 * TILE_HALO,
    // Two rounds carry evidence around three corners, and more change next to nothing.
    ROUNDS = 2
};

// The flags of a cell. Those of a frame have neither polarity.
enum
{
    DARK_TEXT = 1,
    LIGHT_TEXT = 2,
    PICTURE = 4
};

// The directions in which ink may end for free.
enum
{
    EXIT_LEFT = 1,
    EXIT_RIGHT = 2,
    EXIT_UP = 4,
    EXIT_DOWN = 8
};

// A mark is 0 for paper. A member of a blob has its vote, plus NO_VOTE, in the low bits. A fringe holds its blob
// together and votes, but comes out white.
enum
{
    // Each edge pixel votes -1, and a strong one this besides. So a blob stays if a fifteenth of its edge is strong.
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

// The entry of a blob's first block is this plus the votes, which is negative. Any other block's entry is the index of
// an earlier block of its blob.
enum
{
    NO_VOTES = -(1 << 30)
};

typedef struct
{
    int centre, near, far;
} Smoothing;

// The page's own figures that turn its pixels into evidence. Slopes are those of the depth.
typedef struct
{
    int gain;           // turns a share of the light into a depth
    int fringe;         // the share of its darkest neighbour's depth that ink must have, in 16384ths
    int curvature_gain; // in 65536ths
    int tone_gain;      // in 32768ths
    int tone_against;   // the most evidence that depth alone gives against ink, in quarters
    int votes_needed;   // for a blob to stay
} Thresholds;
