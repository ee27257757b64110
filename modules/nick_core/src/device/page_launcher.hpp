// SPDX-License-Identifier: Apache-2.0
// Launches the kernels of binarize and flatten. opencl/page_prelude.cl has their side of it.
#pragma once

#include "device/execution.hpp"
#include "device/images.hpp"

namespace cv::nick {

struct PageKernel
{
    const ocl::ProgramSource& source;
    const char* name;
    int steps; ///< about how many operations it spends on one item
};

/// Throws Declined unless the kernels can take this page.
void declineUnlessPageFits(InputArray src, OutputArray dst);

/// Counts the launches for one page. A kernel is launched in bands of rows where one launch would take too long.
class PageLauncher
{
public:
    /// The side of what one group filters in local memory.
    static constexpr int TILE_SIDE = 32;

    /// Launches a work-item for each item of `size`, in groups that are small enough for any GPU's registers.
    template <class... Arguments>
    void perItem(const PageKernel& kernel, Size size, const Arguments&... arguments)
    {
        run(kernel, size, size.height == 1 ? Size(64, 1) : Size(32, 2), Size(), arguments...);
    }

    /// Launches a group for each tile of `size`.
    template <class... Arguments>
    void perTile(const PageKernel& kernel, Size size, const Arguments&... arguments)
    {
        run(kernel, size, Size(TILE_SIDE, 4), Size(TILE_SIDE, TILE_SIDE), arguments...);
    }

    /// Each group covers a `tile` of `size`, or if that is empty, as many items as it has work-items.
    template <class... Arguments>
    void run(const PageKernel& which, Size size, Size wantedGroup, Size tile, const Arguments&... arguments)
    {
        inBands(which, size, wantedGroup, tile, [&](Kernel& kernel, Size groups, Size group, int top) {
            kernel.launch(groups, group, size.width, size.height, top, arguments...);
        });
    }

    Execution execution() const { return executionOf("page", launches_, group_); }

private:
    using LaunchBand = std::function<void(Kernel& kernel, Size groups, Size group, int top)>;

    void inBands(const PageKernel& which, Size size, Size wantedGroup, Size tile, const LaunchBand& launch);

    DeviceTraits device_{ocl::Device::getDefault()};
    int launches_ = 0;
    Size group_;
};

inline ocl::KernelArg in(const UMat& image)
{
    return ocl::KernelArg::PtrReadOnly(image);
}

inline ocl::KernelArg out(const UMat& image)
{
    return ocl::KernelArg::PtrReadWrite(image);
}

inline ocl::KernelArg stepped(const UMat& image)
{
    return ocl::KernelArg::ReadOnlyNoSize(image);
}

inline ocl::KernelArg steppedOut(const UMat& image)
{
    requireOnDevice(image, "dst");
    return ocl::KernelArg::ReadWriteNoSize(image);
}

} // namespace cv::nick
