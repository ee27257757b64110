// SPDX-License-Identifier: Apache-2.0
// How the sliding kernels cut an area into strips and bands, one work-group each.
#pragma once

#include <exception>

#include "device/launch.hpp"

namespace cv::nick {

/// The pixels that a work-item takes at once in opencl/sliding.cl, and in opencl/sliding_chunks.cl.
constexpr int QUAD = 4, CHUNK = 16;

/// For each work-item of sliding.cl: two buffers, each with two sums of each column.
constexpr size_t QUAD_LOCAL_BYTES = sizeof(int) * 2 * 2 * QUAD;

struct SlidingShape
{
    int stripUnits; ///< quads or chunks
    int bandRows;
    Size groups;
    size_t localBytes;
};

/// The group is too small to span a window in quads.
class GroupTooSmall : public std::exception
{
};

/// Whether the device runs a group's work-items one after the other. It is then best given one, with wide vectors.
inline bool runsItemsInTurn(const DeviceTraits& device)
{
    return device.isCpu && !device.cutsLongLoops; // llvmpipe runs them in vector lanes, like a GPU
}

/// The group size to ask for on a GPU, before the limits of the kernel and the device apply. `unit` is QUAD or CHUNK.
int groupItemsFor(int width, int radius, int unit, const DeviceTraits& device);

/// Throws GroupTooSmall.
SlidingShape shapeOfQuads(Size area, Size radius, int groupItems, size_t localBytes, const DeviceTraits& device);

SlidingShape shapeOfChunks(Size area, Size radius, int moments, int groupItems, size_t localBytes,
                           const DeviceTraits& device);

} // namespace cv::nick
