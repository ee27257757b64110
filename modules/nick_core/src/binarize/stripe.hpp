// SPDX-License-Identifier: Apache-2.0
// The pixel network on the CPU, for one thread's rows. opencl/ink_layers.cl does the same on a device.
#pragma once

#include "binarize/ink_rows.hpp"
#include "binarize/regions.hpp"

namespace cv::nick {

/// Holds only the latest rows of each layer. A row is computed when it is first asked for.
class Stripe
{
public:
    /// The shorts that one needs, for a page of this many cells.
    static size_t memoryFor(Size cells);

    Stripe(const Mat1b& page, const Regions& regions, short* memory);

    /// Writes the scores of the row `y` of blocks to its place in `dst`, which has the size of the page.
    void score(int y, const Mat1b& dst);

private:
    enum Plane
    {
        WINDOW_ROWS,
        PIXEL_ROWS,
        PATCH_ROWS,
        BLOCK_ROWS,
        HALF_ROWS,
        CELL_ROWS,
        WIDE_ROWS,
        HALF_SUMS,
        HALF_UP_ROWS,
        BLOCK_SUMS,
        PLANES
    };

    struct Shape
    {
        int perCell; ///< squares each way
        int values;  ///< for each cell of a row
        int kept;    ///< rows
    };

    static constexpr int MOST_KEPT = 64;
    static const std::array<Shape, PLANES> SHAPES;

    static size_t stepOf(Plane plane, Size cells);
    static int rowsOf(Plane plane, Size cells);

    /// It has zeros on either side. A row outside the page, or of plain paper, is all zeros.
    const short* row(Plane plane, int y);
    WindowRow windowRow(int y);
    void fill(Plane plane, int y, short* dst);
    void convolve(const Filter& filter, Plane from, int y, short* dst);
    void halve(int layer, Plane from, Plane to, int y, short* dst);
    void addUp(Plane fine, Plane coarse, int y, short* dst);
    /// Calls `compute(first, dst)` for each run of squares that may hold ink, and clears the others.
    template <class Compute>
    void forEachRun(Plane plane, int y, short* dst, const Compute& compute);
    void scoreBlocks(int y, Range blocks, const Mat1b& dst);

    const model::Window* windowsAt(int line) const { return regions_.windows + areaOf({regions_.size.width, line}); }

    const InkRowOperations& run_ = inkRowOperations();
    const Mat1b& page_;
    const Regions& regions_;
    const short* zeros_;
    std::array<short*, PLANES> rings_{};
    std::array<std::array<int, MOST_KEPT>, PLANES> held_{};
};

} // namespace cv::nick
