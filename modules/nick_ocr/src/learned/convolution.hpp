// SPDX-License-Identifier: Apache-2.0
// One row of a UNet's layer, with the best instruction set that the processor has.
#pragma once

#include <cstddef>

namespace cv::nick::learned {

constexpr int WEIGHT_BITS = 9;
/// So many outputs are summed at once, for at most so many places.
constexpr int GROUP = 16, MOST_PLACES = 8;

struct Convolution
{
    /// By group, by row of the kernel, by pair of inputs, and by output. Zeros fill the last group and each last pair.
    const short* weights;
    const int* biases; ///< for whole groups
    int side, inputs, outputs, stride;
    size_t step; ///< from one row of the source to the next, in values
    short least; ///< of the results
    bool addsSource;
};

/// It reads the source as far as the kernels of MOST_PLACES further results would.
using RowConvolver = void (*)(const Convolution& layer, const short* source, short* results, int places);

RowConvolver rowConvolver();

} // namespace cv::nick::learned
