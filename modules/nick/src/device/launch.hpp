// SPDX-License-Identifier: Apache-2.0
// Builds kernels and launches them within the limits of the current OpenCL device. Failures are exceptions.
#pragma once

#include <functional>
#include <string>

#include <opencv2/core/ocl.hpp>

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

/// Mesa's llvmpipe silently ends a work-item's loops after 65535 steps in all. Throws Declined if `steps` come near
/// that.
void declineLongLoops(const DeviceTraits& device, int64 steps);

/// One kernel, with its build options.
struct KernelRecipe
{
    const ocl::ProgramSource& source;
    std::string name;
    std::string options;

    /// A new object, as each asynchronous launch needs. OpenCV caches the program, in memory and on disk.
    ocl::Kernel create() const;
};

/// Launches `groups` work-groups of the shape `group`, without waiting.
void launch(ocl::Kernel& kernel, Size groups, Size group);

/** Calls `launchAll(kernel, group, localBytes)` with a kernel that has not run yet, the largest group up to `wanted`
that it and the device allow, and the local memory that its arguments may take. Returns that group.

Drivers may refuse a size that they report as allowed. If launch() is refused, `launchAll` is called again with a
smaller group, and the size that works becomes the kernel's limit on this device. */
Size launchWithinLimits(const KernelRecipe& recipe, const DeviceTraits& device, Size wanted,
                        const std::function<void(ocl::Kernel& kernel, Size group, size_t localBytes)>& launchAll);

} // namespace cv::nick
