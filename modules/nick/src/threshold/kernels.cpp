// SPDX-License-Identifier: Apache-2.0
#include "threshold/kernels.hpp"

#include <algorithm>
#include <array>

#include "base/grey.hpp"
#include "device/execution.hpp"
#include "opencl/sources.hpp"
#include "threshold/sliding_plan.hpp"

namespace cv::nick {
namespace {

/// Pixel reads in one launch, for each compute unit: about a tenth of a second on the slowest GPUs, so that a display
/// that shares the GPU stays alive and no watchdog fires.
constexpr int64 READS_PER_LAUNCH_AND_UNIT = 1 << 25;
constexpr int SLIDING_READS_PER_PIXEL = 4;

/// Up to this window, summing it outright takes fewer operations than the sliding kernel's prefix sums and barriers.
constexpr int MAX_DIRECT_WINDOW = 5;

ThresholdKernel defaultKernel(const Rule& rule, const DeviceTraits& device)
{
    if (device.isCpu || 2 * rule.radius + 1 > MAX_DIRECT_WINDOW)
        return KERNEL_SLIDING;
    return device.dedicatedLocalMemory ? KERNEL_LOCAL : KERNEL_GLOBAL;
}

bool wordAligned(const UMat& image)
{
    return image.step % 4 == 0 && image.offset % 4 == 0;
}

/// The launches of one call.
class Job
{
public:
    Job(const UMat& src, const UMat& dst, Range rows, const Rule& rule, const DeviceTraits& device)
        : src_(src), dst_(dst), rows_(rows), rule_(rule), device_(device),
          radius_(std::min(rule.radius, src.cols - 1), std::min(rule.radius, src.rows - 1))
    {}

    Execution runSliding(Size wanted)
    {
        static const ocl::ProgramSource source("nick", "sliding", kernelSource({"rule", "chunks", "sliding"}), "");
        const int chunk = slidingChunkWidth(device_);
        const KernelRecipe recipe{source, "nick_sliding",
                                  ruleOptions(src_.channels(), chunk) +
                                      format(" -D RUN=%d -D BANKED=%d -D WORD_ALIGNED=%d", SLIDING_RUN,
                                             static_cast<int>(!device_.isCpu && device_.dedicatedLocalMemory),
                                             static_cast<int>(wordAligned(src_) && wordAligned(dst_)))};
        const int items = wanted.empty() ? slidingGroupItems(device_) : wanted.area();
        const Size used = launchWithinLimits(
            recipe, device_, Size(items, 1), [&](ocl::Kernel& /*unused*/, Size group, size_t localBytes) {
                forEachArea(Size(chunk, 1), SLIDING_READS_PER_PIXEL, [&](const Rect& area) {
                    const SlidingPlan plan = planSliding(area.size(), radius_, group.width, localBytes, device_);
                    ocl::Kernel kernel =
                        prepare(recipe, area, plan.stripChunks, plan.bandRows, ocl::KernelArg::Local(plan.prefixBytes),
                                ocl::KernelArg::Local(plan.prefixBytes), ocl::KernelArg::Local(plan.totalBytes));
                    launch(kernel, plan.groups, group);
                });
            });
        return executionOf(kernelName(KERNEL_SLIDING), launches_, used);
    }

    Execution runPerPixel(ThresholdKernel which, Size wanted)
    {
        static const ocl::ProgramSource source("nick", "per_pixel", kernelSource({"rule", "per_pixel"}), "");
        const KernelRecipe recipe{source, std::string("nick_") + kernelName(which), ruleOptions(src_.channels(), 1)};
        // The study found 16x16 best. Arm advises about 64 work-items for Mali.
        if (wanted.empty())
            wanted = device_.dedicatedLocalMemory ? Size(16, 16) : Size(16, 4);
        // A tile needs a byte for each work-item, and the local kernel a row with its halo.
        DeviceTraits limits = device_;
        if (which != KERNEL_GLOBAL)
            limits.maxGroupItems =
                static_cast<int>(std::clamp<size_t>(device_.localMemory / 4, 1, limits.maxGroupItems));
        const int readsPerPixel = (2 * radius_.width + 1) * (2 * radius_.height + 1);
        const Size used =
            launchWithinLimits(recipe, limits, wanted, [&](ocl::Kernel& /*unused*/, Size group, size_t localBytes) {
                const int64 tile = int64{group.width + 2 * radius_.width} * (group.height + 2 * radius_.height);
                declineLongLoops(device_, readsPerPixel + 8 * radius_.height +
                                              (which == KERNEL_LOCAL ? tile / std::max(group.area(), 1) : 0));
                forEachArea(group, readsPerPixel, [&](const Rect& area) {
                    ocl::Kernel kernel = preparePerPixel(which, recipe, area, group, localBytes);
                    launch(kernel, Size(divUp(area.width, group.width), divUp(area.height, group.height)), group);
                });
            });
        return executionOf(kernelName(which), launches_, used);
    }

private:
    /// Cuts the job into areas of whole `unit`s, each small enough for one launch.
    template <class Launch>
    void forEachArea(Size unit, int readsPerPixel, const Launch& launchArea)
    {
        const int64 readsPerUnit = std::max<int64>(int64{readsPerPixel} * unit.area(), 1);
        const int64 units = std::max<int64>(READS_PER_LAUNCH_AND_UNIT * device_.computeUnits / readsPerUnit, 1);
        const int64 across = std::min<int64>(units, divUp(src_.cols, unit.width));
        const Size step(static_cast<int>(across) * unit.width,
                        static_cast<int>(std::min<int64>(units / across * unit.height, rows_.size())));
        launches_ = 0;
        for (int y = rows_.start; y < rows_.end; y += step.height)
        {
            for (int x = 0; x < src_.cols; x += step.width, launches_++)
                launchArea(Rect(x, y, std::min(step.width, src_.cols - x), std::min(step.height, rows_.end - y)));
        }
    }

    /// A kernel with THRESHOLD_ARGUMENTS and then `more` as its arguments.
    template <class... More>
    ocl::Kernel prepare(const KernelRecipe& recipe, const Rect& area, const More&... more) const
    {
        ocl::Kernel kernel = recipe.create();
        kernel.args(ocl::KernelArg::ReadOnly(src_), ocl::KernelArg::WriteOnlyNoSize(dst_), area.x, area.y, area.br().x,
                    area.br().y, radius_.width, radius_.height, rule_.signedK2(), rule_.invert ? 255 : 0, more...);
        return kernel;
    }

    ocl::Kernel preparePerPixel(ThresholdKernel which, const KernelRecipe& recipe, const Rect& area, Size group,
                                size_t localBytes) const
    {
        if (which == KERNEL_GLOBAL)
            return prepare(recipe, area);
        if (which == KERNEL_HYBRID)
            return prepare(recipe, area, ocl::KernelArg::Local(group.area()));
        const size_t rowBytes = group.width + 2 * radius_.width;
        const size_t tileRows = std::min<size_t>(group.height + 2 * radius_.height, localBytes / rowBytes);
        if (tileRows == 0)
            throw Declined("a row of the window does not fit the device's local memory");
        return prepare(recipe, area, ocl::KernelArg::Local(tileRows * rowBytes), static_cast<int>(tileRows));
    }

    const UMat& src_;
    const UMat& dst_;
    Range rows_;
    const Rule& rule_;
    const DeviceTraits& device_;
    Size radius_;
    int launches_ = 0;
};

} // namespace

std::string ruleOptions(int channels, int vectorWidth)
{
    return format("-D CHANNELS=%d -D VEC=%d -D GREY_BLUE=%d -D GREY_GREEN=%d -D GREY_RED=%d -D GREY_SHIFT=%d", channels,
                  vectorWidth, GREY_BLUE, GREY_GREEN, GREY_RED, GREY_SHIFT);
}

const char* kernelName(ThresholdKernel kernel)
{
    static constexpr std::array NAMES{"auto", "global", "hybrid", "local", "sliding"};
    return NAMES.at(kernel);
}

Execution runKernel(const UMat& src, const UMat& dst, Range rows, const Rule& rule, const KernelChoice& choice,
                    const DeviceTraits& device)
{
    const ThresholdKernel kernel = choice.kernel == KERNEL_AUTO ? defaultKernel(rule, device) : choice.kernel;
    const Size group(std::min(choice.group.width, device.maxGroupItems),
                     std::min(choice.group.height, device.maxGroupItems));
    Job job(src, dst, rows, rule, device);
    return kernel == KERNEL_SLIDING ? job.runSliding(group) : job.runPerPixel(kernel, group);
}

} // namespace cv::nick
