// SPDX-License-Identifier: Apache-2.0
// The pixels of one row of a mesh's cell, where an instruction set resamples them faster than resample.cpp does.
#pragma once

#include <cstddef>

namespace cv::nick::warp {

// The log2 of the side of a mesh's cell, and the fractional bits of a position, of the phase that selects the weights,
// and of a weight.
constexpr int CELL_BITS = 4, PLACE_BITS = 8, PHASE_BITS = 5, WEIGHT_BITS = 6;
constexpr int CELL = 1 << CELL_BITS, PHASES = 1 << PHASE_BITS;
/// A run reads this many bytes from each first tap on, and may write as many past its end.
constexpr int SLACK = 16;

/// The four weights of a phase, as the vectors need them.
struct RunWeights
{
    signed char across[16]; ///< four times over
    short down[8];          ///< each twice
};

struct RunSource
{
    const unsigned char* pixels;
    size_t step;
    int rows, channels;
    const RunWeights* weights;
};

/// From the place (x, y) to that of the next run, which is further by (dx, dy). Every tap lies within the source.
using RunFilter = void (*)(const RunSource& source, int x, int y, int dx, int dy, unsigned char* out);

} // namespace cv::nick::warp

namespace cv::nick {

/// Null if the CPU has none.
warp::RunFilter runFilter();

} // namespace cv::nick
