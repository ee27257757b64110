// SPDX-License-Identifier: Apache-2.0
// The layers of the region network, over all cells of a page. model.hpp describes them.
#pragma once

#include <algorithm>
#include <array>
#include <climits>

#include "binarize/buffer.hpp"
#include "binarize/ink_rows.hpp"
#include "simd/stripes.hpp"

namespace cv::nick {

/// Some values for each cell, with a border of zeros.
class CellPlane
{
public:
    static size_t memoryFor(Size cells, int channels) { return areaOf(cells + Size(2, 2)) * channels; }

    CellPlane() = default;
    CellPlane(short* memory, Size cells, int channels);

    short* at(int x, int y) const { return memory_ + (y + 1) * step_ + (x + std::ptrdiff_t{1}) * channels_; }
    Inputs row(int y) const { return {at(0, y), channels_, channels_}; }
    Inputs column(int x) const { return {at(x, 0), channels_, step_}; }
    Size size() const { return size_; }
    int channels() const { return channels_; }

private:
    short* memory_ = nullptr;
    Size size_;
    int channels_ = 0;
    std::ptrdiff_t step_ = 0;
};

/// The first holds the input of a step and the second its output. The third is scratch.
using CellPlanes = std::array<CellPlane, 3>;

class RegionLayers
{
public:
    static size_t memoryFor(Size cells);

    RegionLayers(short* memory, Size cells);

    /// The features go into the first and the extras into the second.
    const CellPlanes& planes() const { return fine_; }
    /// Leaves the values of FINE in the second plane.
    void run() const;

private:
    CellPlanes fine_, coarse_;
};

/// Calls `body(Range)` for stripes of rows that cover the cells, from several threads.
template <class Body>
void forEachStripeOfCells(Size cells, const Body& body)
{
    // A pass over a cell costs about as much as a threshold of this many pixels.
    constexpr int PIXELS = 128;
    forEachStripe(Size(std::min(cells.width, INT_MAX / PIXELS) * PIXELS, cells.height), 0, body);
}

/// Calls `body` for each row of cells, from several threads.
template <class Body>
void forEachLine(Size cells, const Body& body)
{
    forEachStripeOfCells(cells, [&](Range lines) {
        for (int line = lines.start; line < lines.end; line++)
            body(line);
    });
}

} // namespace cv::nick
