// SPDX-License-Identifier: Apache-2.0
#include "device/launch.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

int clampLimit(size_t reported)
{
    constexpr size_t LARGEST = 1 << 15; // so that the area of a group fits an int
    return static_cast<int>(std::clamp<size_t>(reported, 1, LARGEST));
}

/// OpenCV rounds a buffer up to a multiple of 4 KiB, or of at most 1 MiB from that size on.
size_t largestBuffer(const ocl::Device& device)
{
    constexpr size_t MEBIBYTE = 1 << 20;
    const size_t limit = std::min<size_t>(device.maxMemAllocSize(), INT_MAX);
    return limit - limit % (limit < MEBIBYTE ? 4096 : MEBIBYTE);
}

/// Takes rows away before columns, because neighbours in a row read neighbouring memory.
Size shrinkGroup(Size group, int maxItems, Size maxShape)
{
    group = Size(std::min(group.width, maxShape.width), std::min(group.height, maxShape.height));
    while (group.area() > maxItems)
    {
        if (group.height == 1)
            group.width = maxItems;
        else if (group.height >= group.width || group.width <= maxItems)
            group.height /= 2;
        else
            group.width /= 2;
    }
    return group;
}

} // namespace

DeviceTraits::DeviceTraits(const ocl::Device& device)
    : isCpu((device.type() & ocl::Device::TYPE_GPU) == 0 && (device.type() & ocl::Device::TYPE_CPU) != 0),
      dedicatedLocalMemory(device.localMemType() == ocl::Device::LOCAL_IS_LOCAL),
      computeUnits(std::max(device.maxComputeUnits(), 1)), localMemory(device.localMemSize()),
      maxBufferBytes(largestBuffer(device)), cutsLongLoops(device.name().find("llvmpipe") != std::string::npos)
{
    std::array<size_t, 32> sizes{}; // as many as OpenCV asks the driver for
    device.maxWorkItemSizes(sizes.data());
    maxGroupItems = clampLimit(device.maxWorkGroupSize());
    maxGroupShape = Size(clampLimit(sizes[0]), clampLimit(sizes[1]));
}

void declineLongLoops(const DeviceTraits& device, int64 steps)
{
    if (device.cutsLongLoops && steps > 60000)
        throw Declined("the driver would cut the kernel's loops short");
}

Size launchWithinLimits(const KernelRecipe& recipe, const DeviceTraits& device, Size wanted,
                        const std::function<void(Kernel& kernel, Size group, size_t localBytes)>& launchAll)
{
    Kernel& kernel = Kernel::get(recipe);
    const size_t localBytes = device.localMemory - std::min(device.localMemory, kernel.ownLocalBytes() + LOCAL_RESERVE);
    int maxItems = std::min(device.maxGroupItems, clampLimit(kernel.maxGroupItems()));
    for (bool refused = false;; refused = true)
    {
        const Size group = shrinkGroup(wanted, maxItems, device.maxGroupShape);
        try
        {
            launchAll(kernel, group, localBytes);
            if (refused)
                kernel.limitGroups(group.area());
            return group;
        }
        catch (const LaunchRefused&)
        {
            if (group.area() == 1)
                throw;
            maxItems = group.area() / 2;
        }
    }
}

} // namespace cv::nick
