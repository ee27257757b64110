// SPDX-License-Identifier: Apache-2.0
#include "device/page_launcher.hpp"

#include "threshold/kernels.hpp"

namespace cv::nick {

void declineUnlessPageFits(InputArray src, OutputArray dst)
{
    // The largest scratch image has two bytes for each pixel of the page, with up to this many rows and columns more.
    constexpr size_t PADDING = 24;
    const DeviceTraits device(ocl::Device::getDefault());
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    if (2 * (src.cols() + PADDING) * (src.rows() + PADDING) > device.maxBufferBytes || !fitsOneBuffer(src, device) ||
        !fitsOneBuffer(dst, device))
        throw Declined("the page is too large for the device");
}

void PageLauncher::inBands(const PageKernel& which, Size size, Size wantedGroup, Size tile, const LaunchBand& launch)
{
    // A compute unit of a Mali-T628 does this much in about a third of a second, far from a watchdog's limit.
    constexpr int64 MAX_STEPS_PER_UNIT = 1 << 28;
    static const std::string options = format("-D TILE_SIDE=%d ", TILE_SIDE) + greyWeightOptions();
    const auto launchAll = [&](Kernel& kernel, Size group, size_t /*localBytes*/) {
        const Size covered = tile.empty() ? group : tile,
                   groups(divUp(size.width, covered.width), divUp(size.height, covered.height));
        const int64 stepsOfGroup = int64{which.steps} * covered.area();
        declineLongLoops(device_, stepsOfGroup / std::max(group.area(), 1));
        const int64 affordable = MAX_STEPS_PER_UNIT * device_.computeUnits / (stepsOfGroup * groups.width);
        const int band =
            device_.isCpu ? groups.height : static_cast<int>(std::clamp<int64>(affordable, 1, groups.height));
        for (int first = 0; first < groups.height; first += band, launches_++)
            launch(kernel, Size(groups.width, std::min(band, groups.height - first)), group, first * covered.height);
    };
    group_ = launchWithinLimits({which.source, which.name, options}, device_, wantedGroup, launchAll);
}

} // namespace cv::nick
