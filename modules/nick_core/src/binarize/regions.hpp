// SPDX-License-Identifier: Apache-2.0
// Runs the region network, which decides for each cell whether its text is light, and whether it may hold any ink.
#pragma once

#include "binarize/buffer.hpp"
#include "binarize/features.hpp"

namespace cv::nick {

/// The background's colour is sampled every this many pixels.
constexpr int COLOUR_PITCH = model::CELL / 2;

/// What the caller of binarize asks for.
struct InkOptions
{
    double strokeWidth = 0;
    int polarity = 0;
    double moreInk = 0;
    bool marksOnly = false; ///< as findMarks() gives them
};

/// What the pixel network needs to know of a page.
struct Regions
{
    Size size; ///< in cells
    const model::Window* windows;
    model::Look look;
    Mat1b flags; ///< the CellFlag values of its cells
};

class RegionNetwork
{
public:
    void reserve(Size cells);
    /// The result lives until the next call.
    Regions run(const CellGrid& grid, const Tones& tones, const InkOptions& options);

private:
    Buffer<short> values_;
    Buffer<model::Window> windows_;
    Buffer<uchar> flags_;
    Buffer<Point> queue_;
};

} // namespace cv::nick
