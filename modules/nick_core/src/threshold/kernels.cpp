// SPDX-License-Identifier: Apache-2.0
#include "threshold/kernels.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "device/execution.hpp"
#include "device/images.hpp"
#include "opencl/sources.hpp"
#include "simd/grey.hpp"
#include "threshold/sliding_shape.hpp"

namespace cv::nick {
namespace {

/// Pixel reads in one launch, for each compute unit: about a tenth of a second on the slowest GPUs, so that a display
/// that shares the GPU stays alive and no watchdog fires.
constexpr int64 READS_PER_LAUNCH_AND_UNIT = 1 << 25;
constexpr int SLIDING_READS_PER_PIXEL = 4, RADIUS_OF_DOUBLE_COST = 64;

/// Up to this window, summing it outright takes fewer operations than the sliding kernel's prefix sums and barriers.
/// With dedicated local memory, those are so cheap that the sliding kernel wins anyway.
constexpr int MAX_DIRECT_WINDOW = 5;

ThresholdKernel defaultKernel(int radius, const DeviceTraits& device)
{
    return device.isCpu || device.dedicatedLocalMemory || 2 * radius + 1 > MAX_DIRECT_WINDOW ? KERNEL_SLIDING
                                                                                             : KERNEL_GLOBAL;
}

bool wordAligned(const UMat& image)
{
    return image.step % 4 == 0 && image.offset % 4 == 0;
}

/// The ways to find a window's sums, each of which is one file.
enum Walker
{
    PER_PIXEL,
    QUADS,
    CHUNKS,
    WALKER_COUNT
};

const ocl::ProgramSource& programSource(Walker walker, int method)
{
    static const std::vector<ocl::ProgramSource> sources = [] {
        const std::array<std::string, WALKER_COUNT> walkers{kernelSource({"per_pixel"}), kernelSource({"sliding"}),
                                                            kernelSource({"chunks", "sliding_chunks"})};
        std::vector<ocl::ProgramSource> all;
        for (const MethodTraits& each : METHODS)
        {
            const std::string rule = std::string("rule_") + each.name;
            for (const std::string& text : walkers)
                all.emplace_back(
                    "nick", format("threshold_%zu", all.size()),
                    kernelSource({"threshold_prelude", "rounding", "spread", rule.c_str(), "window"}) + text, "");
        }
        return all;
    }();
    return sources.at(method * WALKER_COUNT + walker);
}

/// Some drivers fuse products with sums though they are told not to. The first of its programs tells that of a device.
void declineUnlessItRounds(const KernelRecipe& recipe)
{
    static std::mutex mutex;
    static std::map<const void*, bool> rounds;
    const std::lock_guard lock(mutex);
    const void* device = ocl::Device::getDefault().ptr();
    if (rounds.count(device) == 0)
    {
        constexpr float A = 1 + 1.F / (1 << 12), SQUARE = 1 + 1.F / (1 << 11);
        const UMat results = onDevice(Mat1b(1, 8 * sizeof(float), 1));
        Kernel::get({recipe.source, "nick_rounding", recipe.options})
            .launch({1, 1}, {1, 1}, ocl::KernelArg::PtrWriteOnly(results), A, SQUARE, 0.F);
        rounds[device] = countNonZero(download(results)) == 0;
    }
    if (!rounds[device])
        throw std::runtime_error("the driver fuses multiplications and additions, so it would decide ties differently");
}

/// The launches of one pass.
class Job
{
public:
    Job(const UMat& src, const UMat& dst, Range rows, const KernelTask& task, const DeviceTraits& device, bool measures)
        : src_(src), dst_(dst), rows_(rows), task_(task), device_(device), measures_(measures),
          radius_(std::min(task.settings.radius, src.cols - 1), std::min(task.settings.radius, src.rows - 1))
    {}

    /// The other walkers take only bytes, and sums of 32 bits.
    bool needsChunks() const { return isDeep() || isWide(); }

    Execution runSliding(Size wanted)
    {
        if (runsItemsInTurn(device_))
            return slide(CHUNKS, std::max(wanted.area(), 1));
        const auto itemsFor = [&](int unit) {
            return wanted.empty() ? groupItemsFor(src_.cols, radius_.width, unit, device_) : wanted.area();
        };
        try
        {
            if (!needsChunks())
                return slide(QUADS, itemsFor(QUAD));
        }
        catch (const GroupTooSmall&)
        {
            // Harmless: chunks take a group of any size.
        }
        return slide(CHUNKS, itemsFor(CHUNK));
    }

    Execution runPerPixel(ThresholdKernel which, Size wanted)
    {
        // The study found 16x16 best. Arm advises about 64 work-items for Mali.
        if (wanted.empty())
            wanted = device_.dedicatedLocalMemory ? Size(16, 16) : Size(16, 4);
        // A tile needs a byte for each work-item, and the local kernel a row with its halo.
        const DeviceTraits limits = which == KERNEL_GLOBAL ? device_ : withLocalBytesPerItem(4);
        const int readsPerPixel = (2 * radius_.width + 1) * (2 * radius_.height + 1);
        const Size used = launchWithinLimits(
            recipe(PER_PIXEL, kernelName(which)), limits, wanted, [&](Kernel& kernel, Size group, size_t localBytes) {
                const int64 tile = int64{group.width + 2 * radius_.width} * (group.height + 2 * radius_.height);
                declineLongLoops(device_, readsPerPixel + 8 * radius_.height +
                                              (which == KERNEL_LOCAL ? tile / std::max(group.area(), 1) : 0));
                forEachArea(group, readsPerPixel,
                            [&](const Rect& area) { launchPerPixel(which, kernel, area, group, localBytes); });
            });
        return executionOf(kernelName(which), launches_, used);
    }

private:
    bool isDeep() const { return src_.depth() == CV_16U; }
    bool isWide() const { return task_.area > (isDeep() ? int{UINT32_MAX / UINT16_MAX} : MAX_AREA_32_BITS); }

    KernelRecipe recipe(Walker walker, const char* name) const
    {
        const int method = task_.settings.method;
        std::string options =
            format("-D METHOD=%d -D CHANNELS=%d -D VEC=%d -D DEEP=%d -D WIDE=%d ", method, src_.channels(),
                   walker == CHUNKS ? CHUNK : 1, static_cast<int>(isDeep()), static_cast<int>(isWide())) +
            greyWeightOptions();
        if (walker != PER_PIXEL)
            options += format(" -D WORD_ALIGNED=%d%s", static_cast<int>(wordAligned(src_) && wordAligned(dst_)),
                              measures_ ? " -D MEASURE" : "");
        KernelRecipe recipe{programSource(walker, method), std::string("nick_") + name, options};
        declineUnlessItRounds(recipe);
        return recipe;
    }

    /// The device's limits, with groups no larger than its local memory has room for.
    DeviceTraits withLocalBytesPerItem(size_t bytes) const
    {
        DeviceTraits limits = device_;
        const size_t room = device_.localMemory - std::min(device_.localMemory, LOCAL_RESERVE);
        limits.maxGroupItems = static_cast<int>(std::clamp<size_t>(room / bytes, 1, limits.maxGroupItems));
        return limits;
    }

    Execution slide(Walker walker, int items)
    {
        const bool quads = walker == QUADS;
        const int moments = isDeep() ? 3 : 2;
        // A wide window spends most of its reads on the halo, and on the rows that a band starts with.
        const int readsPerPixel = SLIDING_READS_PER_PIXEL * (moments - 1) *
                                  (1 + std::max(radius_.width, radius_.height) / RADIUS_OF_DOUBLE_COST);
        const auto launchAll = [&](Kernel& kernel, Size group, size_t localBytes) {
            forEachArea(Size(quads ? QUAD : CHUNK, 1), readsPerPixel, [&](const Rect& area) {
                const SlidingShape shape =
                    quads ? shapeOfQuads(area.size(), radius_, group.width, localBytes, device_)
                          : shapeOfChunks(area.size(), radius_, moments, group.width, localBytes, device_);
                launch(kernel, shape.groups, group, area, shape.stripUnits, shape.bandRows,
                       ocl::KernelArg::Local(shape.localBytes));
            });
        };
        const Size used =
            launchWithinLimits(recipe(walker, quads ? "sliding" : "sliding_chunks"),
                               quads ? withLocalBytesPerItem(QUAD_LOCAL_BYTES) : device_, Size(items, 1), launchAll);
        return executionOf(kernelName(KERNEL_SLIDING), launches_, used);
    }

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

    /// Launches with THRESHOLD_ARGUMENTS and then `more`.
    template <class... More>
    void launch(Kernel& kernel, Size groups, Size group, const Rect& area, const More&... more) const
    {
        kernel.launch(groups, group, ocl::KernelArg::ReadOnly(src_), ocl::KernelArg::WriteOnlyNoSize(dst_), area.x,
                      area.y, area.br().x, area.br().y, radius_.width, radius_.height, task_.constants,
                      static_cast<int>(task_.narrow), task_.settings.invert ? 255 : 0, more...);
    }

    void launchPerPixel(ThresholdKernel which, Kernel& kernel, const Rect& area, Size group, size_t localBytes) const
    {
        const Size groups(divUp(area.width, group.width), divUp(area.height, group.height));
        const size_t rowBytes = group.width + 2 * radius_.width;
        const size_t tileRows = std::min<size_t>(group.height + 2 * radius_.height, localBytes / rowBytes);
        if (which == KERNEL_GLOBAL)
            launch(kernel, groups, group, area);
        else if (which == KERNEL_HYBRID)
            launch(kernel, groups, group, area, ocl::KernelArg::Local(group.area()));
        else if (tileRows > 0)
            launch(kernel, groups, group, area, ocl::KernelArg::Local(tileRows * rowBytes), static_cast<int>(tileRows));
        else
            throw Declined("a row of the window does not fit the device's local memory");
    }

    const UMat& src_;
    const UMat& dst_;
    Range rows_;
    const KernelTask& task_;
    const DeviceTraits& device_;
    bool measures_;
    Size radius_;
    int launches_ = 0;
};

} // namespace

std::string greyWeightOptions()
{
    return format("-D GREY_BLUE=%d -D GREY_GREEN=%d -D GREY_RED=%d -D GREY_SHIFT=%d", GREY_BLUE, GREY_GREEN, GREY_RED,
                  GREY_SHIFT);
}

const char* kernelName(ThresholdKernel kernel)
{
    static constexpr std::array NAMES{"auto", "global", "hybrid", "local", "sliding"};
    return NAMES.at(kernel);
}

Execution runKernel(const UMat& src, const UMat& dst, Range rows, const KernelTask& task, const KernelChoice& choice,
                    const DeviceTraits& device)
{
    const ThresholdKernel kernel =
        choice.kernel == KERNEL_AUTO ? defaultKernel(task.settings.radius, device) : choice.kernel;
    const Size group(std::min(choice.group.width, device.maxGroupItems),
                     std::min(choice.group.height, device.maxGroupItems));
    Job job(src, dst, rows, task, device, false);
    return kernel == KERNEL_SLIDING || job.needsChunks() ? job.runSliding(group) : job.runPerPixel(kernel, group);
}

Execution measureExtremes(const UMat& src, const UMat& found, Range rows, const KernelTask& task,
                          const DeviceTraits& device)
{
    return Job(src, found, rows, task, device, true).runSliding(Size());
}

} // namespace cv::nick
