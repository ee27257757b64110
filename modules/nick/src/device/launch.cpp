// SPDX-License-Identifier: Apache-2.0
#include "device/launch.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <mutex>
#include <stdexcept>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

class LaunchRefused : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// The group sizes that were found to work where a larger one was refused.
class LearnedLimits
{
public:
    using Key = std::pair<const void*, std::string>; ///< a device and a kernel

    int find(const Key& key)
    {
        const std::lock_guard lock(mutex_);
        const auto found = limits_.find(key);
        return found == limits_.end() ? INT_MAX : found->second;
    }

    void remember(const Key& key, int items)
    {
        const std::lock_guard lock(mutex_);
        limits_[key] = items;
    }

private:
    std::mutex mutex_;
    std::map<Key, int> limits_;
};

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

ocl::Kernel KernelRecipe::create() const
{
    // Some drivers print their warnings, and PoCL has one for each wide vector that a function returns.
    ocl::Kernel kernel(name.c_str(), source, options + " -w");
    if (kernel.empty())
        throw std::runtime_error("the OpenCL kernel " + name + " could not be built");
    return kernel;
}

void launch(ocl::Kernel& kernel, Size groups, Size group)
{
    std::array<size_t, 2> local{static_cast<size_t>(group.width), static_cast<size_t>(group.height)};
    std::array<size_t, 2> global{local[0] * groups.width, local[1] * groups.height};
    if (!kernel.run(2, global.data(), local.data(), false))
        throw LaunchRefused("the OpenCL driver refused to launch a kernel at any group size");
}

Size launchWithinLimits(const KernelRecipe& recipe, const DeviceTraits& device, Size wanted,
                        const std::function<void(ocl::Kernel& kernel, Size group, size_t localBytes)>& launchAll)
{
    // Drivers align each local argument, and some keep the kernel's arguments there too.
    constexpr size_t LOCAL_RESERVE = 512;
    static LearnedLimits learned;

    ocl::Kernel kernel = recipe.create();
    const size_t localBytes = device.localMemory - std::min(device.localMemory, kernel.localMemSize() + LOCAL_RESERVE);
    const LearnedLimits::Key key(ocl::Device::getDefault().ptr(), recipe.name + recipe.options);
    int maxItems = std::min({device.maxGroupItems, clampLimit(kernel.workGroupSize()), learned.find(key)});
    for (bool refused = false;; refused = true)
    {
        const Size group = shrinkGroup(wanted, maxItems, device.maxGroupShape);
        try
        {
            launchAll(kernel, group, localBytes);
            if (refused)
                learned.remember(key, group.area());
            return group;
        }
        catch (const LaunchRefused&)
        {
            if (group.area() == 1)
                throw;
            maxItems = group.area() / 2;
            kernel = recipe.create();
        }
    }
}

} // namespace cv::nick
