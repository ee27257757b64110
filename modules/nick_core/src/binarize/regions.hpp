// SPDX-License-Identifier: Apache-2.0
// Runs the region network. It decides for each cell whether its text is light, whether it may hold any ink, and how
// far that ink can be reduced.
#pragma once

#include "binarize/features.hpp"
#include "binarize/region_layers.hpp"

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
    void run(const CellGrid& grid, const Tones& tones, const InkOptions& options);
    /// How many pixels each way can be averaged without losing a mark of the cells that were run.
    int reduction() const;
    /// Call it once after run(), with the same arguments. The result lives until the next run.
    Regions conclude(const CellGrid& grid, const Tones& tones, const InkOptions& options);

private:
    void formOpinions(const CellGrid& grid, const Tones& tones);
    model::Window* windows(int y) { return windows_.data() + areaOf({planes_[0].size().width, y}); }

    CellPlanes planes_; ///< the opinions, the values of FINE, and scratch
    bool isInverted_ = false;
    Buffer<short> values_;
    Buffer<model::Window> windows_;
    Buffer<uchar> flags_;
    Buffer<Point> queue_;
};

} // namespace cv::nick
