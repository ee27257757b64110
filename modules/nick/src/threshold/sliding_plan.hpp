// SPDX-License-Identifier: Apache-2.0
// How opencl/sliding.cl cuts an area into strips and bands, one work-group each.
#pragma once

#include "device/launch.hpp"

namespace cv::nick {

/// Chunks whose totals one work-item adds up. Longer runs idle more work-items; shorter ones put more runs in a window.
constexpr int SLIDING_RUN = 16;

struct SlidingPlan
{
    int stripChunks;
    int bandRows;
    Size groups;
    size_t prefixBytes; ///< of each of the two prefix arrays
    size_t totalBytes;
};

/// Pixels that a work-item takes at once.
int slidingChunkWidth(const DeviceTraits& device);

/// The group size to ask for, before the limits of the kernel and the device apply.
int slidingGroupItems(const DeviceTraits& device);

SlidingPlan planSliding(Size area, Size radius, int groupItems, size_t localBytes, const DeviceTraits& device);

} // namespace cv::nick
