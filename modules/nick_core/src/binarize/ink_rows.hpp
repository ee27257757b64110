// SPDX-License-Identifier: Apache-2.0
// The vector loops of binarize on the CPU. None reads or writes a page's row beyond its width.
#pragma once

#include <cstddef>
#include <cstdint>

#include "binarize/model.hpp"

namespace cv::nick {

constexpr int MAX_REDUCTION = 4;

/// Some inputs of a layer for a line of squares: `count` values from `first` on, and `step` further on for the next.
struct Inputs
{
    const short* first;
    int count;
    std::ptrdiff_t step;
};

/// Where the values of a line of squares go.
struct Outputs
{
    short* first;
    int squares;
    std::ptrdiff_t step = model::CHANNELS;
    short least = 0;
};

/** A 3 x 3 layer in the form of Winograd's F(2, 3), which gives the very same sums with a third fewer multiplications.
If a row has the weights u, v and w, and two neighbouring squares have the inputs a, b, c and d, their sums are
(p + q) / 2 + (a - c) u and (p - q) / 2 + (d - b) w, with p = (b + c) (u + v + w) and q = (c - b) (u - v + w). */
struct Filter
{
    explicit Filter(int layer, int inputChannels = model::CHANNELS);

    /// u + v + w, u - v + w, u and w, for the three rows.
    alignas(64) short taps[4][3 * model::COARSE_CHANNELS * model::CHANNELS];
    const short* biases;
    int channels;
};

/// The windows of a row of cells, with an entry for each pixel.
struct WindowRow
{
    short *means, *gains, *signs;
};

struct InkRowOperations
{
    using Byte = std::uint8_t;

    const char* instructionSet;
    /// Takes the CELL + 1 rows from the top of a row of cells.
    void (*measure)(const Byte* const* rows, int width, model::Cell* cells);
    /// Averages squares of `reduction` pixels each way, from as many rows.
    void (*reduce)(const Byte* const* rows, int reduction, int width, Byte* dst);

    /// The outputs may replace inputs that have the same step and belong to one square each.
    void (*layer)(int start, const Inputs* parts, int count, Outputs dst);
    /// Takes the values of the first square in the rows above, at and below it.
    void (*filter)(const Filter& filter, const short* const* rows, Outputs dst);
    /// From values and their gates, gives what is carried to each cell of a line forwards and backwards.
    void (*carry)(const short* gated, Outputs dst);
    /// Adds to each square of `fine` the square of `coarse` that it lies in.
    void (*addCoarse)(const short* fine, const short* coarse, short* dst, int squares);

    void (*spreadWindows)(const model::Window* windows, int cells, WindowRow dst);
    /// Fills whole cells. The pixel row `y` lies between the middles of the cells `above` and `below`.
    void (*normalise)(const Byte* grey, int width, int flip, WindowRow above, WindowRow below, int y, short* dst);
    /// Writes up to `width` pixels of the BLOCK `rows`, from the values of the blocks. Some rows may be null.
    void (*score)(const short* ink, const short* picture, int bias, Byte* const* rows, int width);
    /// `other` is the row of scores above or below `own`, as `offset` says.
    void (*enlarge)(const Byte* own, const Byte* other, int offset, int reduction, Byte* dst, int width);
    /// Turns the row `y` from scores into black and white.
    void (*finish)(const Byte* grey, const model::Look& look, int y, Byte* row, int width);
};

const InkRowOperations& inkRowOperations();

} // namespace cv::nick
