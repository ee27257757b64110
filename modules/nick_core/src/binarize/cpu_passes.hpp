// SPDX-License-Identifier: Apache-2.0
// The passes of binarize over the pixels, on the CPU. DevicePasses has the same methods, and gives the same bytes.
#pragma once

#include "binarize/regions.hpp"

namespace cv::nick {

/// What the passes keep from frame to frame.
struct CpuBuffers
{
    Buffer<uchar> reduced, scores;
    Buffer<short> stripes;
};

class CpuPasses
{
public:
    /// The page may be of any type that binarize takes.
    CpuPasses(InputArray page, CpuBuffers& buffers);

    /// Averages squares of this many pixels each way. The later passes work on the result.
    void reduce(int reduction);
    CellGrid measure(Buffer<model::Cell>& cells) const;
    void findInk(const Regions& regions, OutputArray dst) const;
    /// Writes a page that is black and white already.
    void copy(int flip, OutputArray dst) const;

private:
    CpuBuffers& buffers_;
    Mat1b page_, reduced_;
    int reduction_ = 1;
    int stripes_;
};

} // namespace cv::nick
