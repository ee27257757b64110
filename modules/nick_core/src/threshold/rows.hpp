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

/// Rows to fetch into the cache while the processor has other work.
struct RowsAhead
{
    const std::uint8_t* src;
    const std::uint8_t* dst;
};

/// The operations for one depth of pixel.
struct DepthOperations
{
    /// Adds one row to the column sums and takes another away.
    void (*slideDown)(const std::uint8_t* entering, const std::uint8_t* leaving, const ColumnSums& columns,
                      const RowsAhead& ahead);
    /// Widens `extremes` to those of the row.
    void (*measure)(const RowWindows& row, Extremes& extremes);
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
    DepthOperations bytes;
    DepthOperations shorts;
};

/// The operations for the best instruction set that is enabled at this moment.
const RowOperations& rowOperations();

} // namespace cv::nick
