// SPDX-License-Identifier: Apache-2.0
// The passes of binarize over the pixels, on an OpenCL device. CpuPasses describes them.
#pragma once

#include "binarize/regions.hpp"
#include "device/page_launcher.hpp"

namespace cv::nick {

/// Only measure() waits for the device.
class DevicePasses
{
public:
    explicit DevicePasses(InputArray page);

    void reduce(int reduction);
    CellGrid measure(Buffer<model::Cell>& cells);
    void findInk(const Regions& regions, OutputArray dst);
    void copy(int flip, OutputArray dst);

    Execution execution() const { return launcher_.execution(); }

private:
    PageLauncher launcher_;
    UMat page_, reduced_;
    int reduction_ = 1;
};

} // namespace cv::nick
