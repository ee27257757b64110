// SPDX-License-Identifier: Apache-2.0
// The row operations of the vector path, and the plain data that they work on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "threshold/settings.hpp"

namespace cv::nick {

/// Columns are stored in this many planes, so that a 32-bit lane of pixels is split by shifts and needs no shuffle.
constexpr int PHASES = 4;

/// Up to this area, 1279 x 1279, floats place a 16-bit window's sum of squares closely enough to find its spread.
constexpr int MAX_16_BIT_AREA_FOR_SPREAD = 1279 * 1279;

/** Sums of each column over the rows of the window: of the pixels, and of their squares. The square of a 16-bit pixel
is split, and its upper 16 bits have a third sum.

Sum i of column x is at `planes[(i * PHASES + x % PHASES) * planeStep + x / PHASES]`. Each plane has zeros on both
sides: for the window's radius and PHASES blocks more.

Where the sums of the pixels are `packed` into 16 bits, those of phases 0 and 2 share the lanes of the first plane, and
those of 1 and 3 the second. */
struct ColumnSums
{
    std::int32_t* planes;
    std::ptrdiff_t planeStep;
    int width;
    bool packed;
};

/// Up to this many rows, the difference of two columns' sums fits 16 bits.
constexpr int MAX_PACKED_ROWS = INT16_MAX / UINT8_MAX;

/// The windows of one row.
struct RowWindows
{
    const std::uint8_t* centre; ///< the row's grey pixels, of 8 or 16 bits
    ColumnSums columns;
    int radius;                ///< columns on either side of the centre
    int rowCount;              ///< rows that lie inside the image
    const float* columnCounts; ///< columns that lie inside the image, laid out like the first sum; 0 beyond the row
    int maxArea;               ///< pixels in the image's largest window
    bool isNarrow;             ///< see isNarrow()
    const std::uint8_t* ahead; ///< a later row of the source, which the walker fetches into the cache
    int aheadBytes;            ///< for each of its pixels; 0 to fetch nothing
};

/// Pixels of a row, from where a block starts to where a block or the row ends.
struct Span
{
    int begin;
    int end;
};

struct Decision
{
    RuleConstants<float> constants;
    bool invert;
};

/** How the column sums of one row become estimates. A column's word has its share of a window's mean in the lower half,
and of its mean square in the upper. Both count in 65536ths of their range, whatever the pixel's depth. No window
overflows a half, so the difference of two running totals of the words gives both. */
struct Estimating
{
    std::int32_t* totals; ///< in planes, as the sums are
    std::ptrdiff_t planeStep;
    int reach;          ///< they go on for so many columns beyond the row
    int shift;          ///< to the left, which brings a column's sum to the top of 32 bits
    std::uint16_t gain; ///< which then makes its upper half a share of the window
};

/** Brackets a rule in 16-bit arithmetic. Each compares the distance of a pixel from a base with a reach, by their
squares; screen.cpp derives the constants. */
struct Screening
{
    Estimating estimating;
    /// For each column, the 65536ths by which its window's estimates have to grow, since it is clipped. In both halves.
    const std::uint32_t* stretch;
    std::uint16_t meanGain, baseOffset, darkest, distanceGain; ///< of the rules that have a range
    std::uint16_t distanceAbove, distanceBelow;                ///< the error of the distance
    std::uint16_t squareError, varianceError;
    std::uint16_t reachGain, reachError;
};

/// What screening has left open in a row. Each list has room for one more than it can get.
struct Doubts
{
    /// A block with more open pixels than this is decided faster as a whole.
    static constexpr int MOST_PIXELS = 4;

    std::uint64_t* bits; ///< for each block
    int* pixels;
    int* blocks; ///< their starts
    int pixelCount, blockCount;
};

/// Rows to fetch into the cache while the processor has other work.
struct RowsAhead
{
    const std::uint8_t* src;
    const std::uint8_t* dst;
};

/// The float64 path works on so many rows at once, one in each lane.
constexpr int FLOAT_ROWS = 8;

/// The windows of those rows. Each is the tail of one block of rows and the head of the next.
struct FloatRows
{
    const float* tails[FLOAT_ROWS]; ///< the first row of each window
    const float* heads[FLOAT_ROWS]; ///< its last row
    const float* centres[FLOAT_ROWS];
    const float* ahead[FLOAT_ROWS]; ///< to fetch into the cache
    double rowCounts[FLOAT_ROWS];
    const double* behind; ///< two moments for each column, of the block's rows after those tails
    double* head;         ///< the same for the next block's rows so far
    int width, radius;
    double*
        scratch; ///< 5 * FLOAT_ROWS zeros at first for each column, of the row and of two windows and FLOAT_ROWS more
};

/// The operations for one depth of pixel.
struct DepthOperations
{
    /// Adds one row to the column sums and takes another away. With an `estimating`, it also makes their estimates.
    void (*slideDown)(const std::uint8_t* entering, const std::uint8_t* leaving, const ColumnSums& columns,
                      const RowsAhead& ahead, const Estimating* estimating);
    /// Widens `extremes` to the darkest pixel of the row, and to the variances of `count` spans of it.
    void (*measure)(const RowWindows& row, const Span* spans, int count, Extremes& extremes);
    /// Thresholds the pixels that their estimates decide. The first is for NICK, and the second for a rule with a
    /// range.
    void (*screen[2])(const RowWindows& row, const Screening& screening, bool invert, std::uint8_t* dst,
                      Doubts& doubts);
    /// Thresholds `count` single pixels of the row.
    void (*settle[METHOD_COUNT])(const RowWindows& row, const int* pixels, int count, const Decision& decision,
                                 std::uint8_t* dst);
    /// Thresholds `count` spans of the row. There is one function for each method.
    void (*decide[METHOD_COUNT])(const RowWindows& row, const Span* spans, int count, const Decision& decision,
                                 std::uint8_t* dst);
};

struct RowOperations
{
    const char* instructionSet;
    int blockWidth; ///< pixels per step

    /// Converts a row of BGR or BGRA pixels.
    void (*toGrey)(const std::uint8_t* colour, int channels, std::uint8_t* grey, int width);
    /** Writes a byte for each group of PHASES pixels of an 8-bit row: at least `factor` times the mean of any of their
    windows, plus `margin`, rounded down. `bounds` and `scratch` each have room for two planes' steps. Packed
    sums take no margin but that for rounding. */
    void (*boundMeans)(const RowWindows& row, float factor, float margin, std::uint8_t* bounds, std::int32_t* scratch);
    /// Sets bit i % 32 of `blocks[i / 32]` if block i of the row has a pixel that is at most its bound.
    void (*findInk)(const std::uint8_t* centre, int width, const std::uint8_t* bounds, std::uint32_t* blocks);
    /// Lists the blocks in which a variance may exceed `variance`, which counts as an estimate does.
    void (*findContenders)(const RowWindows& row, const Screening& screening, std::uint16_t variance, Doubts& doubts);
    DepthOperations bytes;
    DepthOperations shorts;

    /// Sets `sums` to what lies behind the rows plus their tails.
    void (*addFloatRows)(const FloatRows& rows, double* sums);
    void (*measureFloats)(const FloatRows& rows, int count, Extremes& extremes);
    /// Gives 255 for paper, in FLOAT_ROWS rows of `width` bytes. One more is scratch.
    void (*decideFloats[METHOD_COUNT])(const FloatRows& rows, const RuleConstants<double>& constants,
                                       std::uint8_t* dst);
};

/// The operations for the best instruction set that is enabled at this moment.
const RowOperations& rowOperations();

} // namespace cv::nick
