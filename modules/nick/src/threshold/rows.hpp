// SPDX-License-Identifier: Apache-2.0
// The row operations of the 8-bit CPU path, and the plain data that they work on.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cv::nick {

/// Columns are stored in this many planes, so that a 32-bit lane of pixels is split by shifts and needs no shuffle.
constexpr int PHASES = 4;

/** The sum and the sum of squares of each column, over the rows of the window.

Column x is at `x % PHASES * planeStep + x / PHASES`. Each plane has zeros on both sides: for the window's
radius and PHASES blocks more. */
struct ColumnSums
{
    std::int32_t* sums;
    std::int32_t* squares;
    std::ptrdiff_t planeStep;
    int width;
};

/// What the decision needs to know about the windows of one row.
struct RowWindow
{
    int radius;                ///< columns on either side of the centre
    int rowCount;              ///< rows that lie inside the image
    const float* columnCounts; ///< columns that lie inside the image, laid out like ColumnSums::sums
    int maxArea;               ///< pixels in the image's largest window
    float signedK2;            ///< k * |k|
    bool invert;
};

/// Rows to fetch into the cache while the processor has other work.
struct RowsAhead
{
    const std::uint8_t* src;
    const std::uint8_t* dst;
};

struct RowOperations
{
    const char* instructionSet;
    int blockWidth; ///< pixels per step

    /// Converts a row of BGR or BGRA pixels.
    void (*toGrey)(const std::uint8_t* colour, int channels, std::uint8_t* grey, int width);
    /// Adds one row to the column sums and takes another away.
    void (*slideDown)(const std::uint8_t* entering, const std::uint8_t* leaving, const ColumnSums& columns,
                      const RowsAhead& ahead);
    /** Lists, in order, the first column of each block of the centre row that may hold ink, and returns how many there
    are. Pixels brighter than `meanToBound` times any column mean in their window are taken for paper. `scratch` holds
    two planes' steps of bytes. */
    int (*findInk)(const std::uint8_t* centre, const ColumnSums& columns, const RowWindow& window, float meanToBound,
                   std::uint8_t* scratch, int* blocks);
    /// Thresholds the centre row from `begin`, where a block starts, to `end`, where a block or the row ends.
    void (*decide)(const std::uint8_t* centre, std::uint8_t* dst, int begin, int end, const ColumnSums& columns,
                   const RowWindow& window);
};

/// The operations for the best instruction set that is enabled at this moment.
const RowOperations& rowOperations();

} // namespace cv::nick
