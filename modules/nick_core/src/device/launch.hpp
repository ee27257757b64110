// SPDX-License-Identifier: Apache-2.0
// Launches kernels within the limits of the current OpenCL device. Failures are exceptions.
#pragma once

#include <functional>

#include "device/kernel.hpp"

namespace cv::nick {

/// What kernels need to know of a device.
struct DeviceTraits
{
    explicit DeviceTraits(const ocl::Device& device);

    bool isCpu;
    bool dedicatedLocalMemory;
    int computeUnits;
    size_t localMemory;
    size_t maxBufferBytes; ///< also within what OpenCV's `int` offsets can address
    bool cutsLongLoops;    ///< see declineLongLoops()
    int maxGroupItems = 1;
    Size maxGroupShape;
};

/// Local memory that is left to the driver, which aligns each local argument and may keep the other arguments there.
constexpr size_t LOCAL_RESERVE = 512;

/// Mesa's llvmpipe silently ends a work-item's loops after 65535 steps in all. Throws Declined if `steps` come near
/// that.
void declineLongLoops(const DeviceTraits& device, int64 steps);

/** Calls `launchAll(kernel, group, localBytes)` with the largest group up to `wanted` that the kernel and the device
allow, and the local memory that the kernel's arguments may take. Returns that group.

Drivers may refuse a size that they report as allowed. If a launch is refused twice, `launchAll` is called again with a
smaller group, and the size that works becomes the kernel's limit on this device. */
Size launchWithinLimits(const KernelRecipe& recipe, const DeviceTraits& device, Size wanted,
                        const std::function<void(Kernel& kernel, Size group, size_t localBytes)>& launchAll);

} // namespace cv::nick
