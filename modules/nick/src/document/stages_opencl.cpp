// SPDX-License-Identifier: Apache-2.0
#include "device/execution.hpp"
#include "device/images.hpp"
#include "document/stages.hpp"
#include "opencl/sources.hpp"
#include "threshold/kernels.hpp"

namespace cv::nick {
namespace {

using ocl::KernelArg;

KernelArg in(const UMat& image)
{
    return KernelArg::PtrReadOnly(image);
}

KernelArg out(const UMat& image)
{
    return KernelArg::PtrReadWrite(image);
}

UMat newImage(Size size)
{
    return allocateOnDevice(size, CV_8UC1);
}

/// Launches a kernel of page.cl or blobs.cl with a work-item for each of `items`, which are its first two arguments.
class PageKernel
{
public:
    PageKernel(Execution& execution, const char* name, int channels = 1)
        : execution_(execution), recipe_{source(), name, ruleOptions(channels, 1)}
    {}

    template <class... Arguments>
    void operator()(Size items, const Arguments&... arguments) const
    {
        // Few enough work-items for any GPU's registers. One shape also spares PoCL a compilation for each.
        const Size wanted = items.height == 1 ? Size(32, 1) : Size(32, 2);
        const DeviceTraits device(ocl::Device::getDefault());
        execution_.groupSize = launchWithinLimits(recipe_, device, wanted, [&](Size group, size_t /*localBytes*/) {
            ocl::Kernel kernel = recipe_.create();
            kernel.args(items.width, items.height, arguments...);
            launch(kernel, Size(divUp(items.width, group.width), divUp(items.height, group.height)), group);
        });
        execution_.launches++;
    }

    /// The same, with a new image of that size as the last argument.
    template <class... Arguments>
    UMat make(Size size, const Arguments&... arguments) const
    {
        UMat result = newImage(size);
        (*this)(size, arguments..., out(result));
        return result;
    }

private:
    static const ocl::ProgramSource& source()
    {
        static const ocl::ProgramSource text("nick", "page",
                                             kernelSource({"rule", "page_prelude", "page_rules", "page", "blobs"}), "");
        return text;
    }

    Execution& execution_;
    KernelRecipe recipe_;
};

} // namespace

template <>
UMat Stages<UMat>::grey(InputArray src, bool invert)
{
    const UMat image = onDevice(src);
    UMat dst = newImage(image.size());
    PageKernel(execution_, "page_grey", image.channels())(image.size(), KernelArg::ReadOnlyNoSize(image), out(dst),
                                                          invert ? 255 : 0);
    return dst;
}

template <>
void Stages<UMat>::deliver(const UMat& image, OutputArray dst)
{
    const UMat target = dst.getUMat();
    requireOnDevice(target, "dst");
    PageKernel(execution_, "page_deliver")(image.size(), in(image), KernelArg::WriteOnlyNoSize(target));
}

template <>
Mat1b Stages<UMat>::sample(const UMat& image, Size step)
{
    const Point first(firstSample(image.cols, step.width), firstSample(image.rows, step.height));
    const Size size(divUp(image.cols, step.width), divUp(image.rows, step.height));
    Mat1b samples;
    PageKernel(execution_, "page_sample").make(size, in(image), image.cols, first, step).copyTo(samples);
    return samples;
}

template <>
bool Stages<UMat>::hasGreys(const UMat& image)
{
    Mat columns;
    PageKernel(execution_, "page_find_greys").make(Size(image.cols, 1), in(image), image.rows).copyTo(columns);
    return countNonZero(columns) > 0;
}

template <>
UMat Stages<UMat>::despeckle(const UMat& grey)
{
    return PageKernel(execution_, "page_despeckle").make(grey.size(), in(grey));
}

template <>
UMat Stages<UMat>::smooth(const UMat& grey, const Mat1b& weights, Point along)
{
    const int radius = static_cast<int>(weights.total()) / 2;
    return PageKernel(execution_, "page_smooth").make(grey.size(), in(grey), in(onDevice(weights)), radius, along);
}

template <>
UMat Stages<UMat>::lightest(const UMat& grey, Point step, int taps)
{
    return PageKernel(execution_, "page_lightest")
        .make(grey.size() + Size(step * (taps - 1)), in(grey), grey.size(), step, taps);
}

template <>
UMat Stages<UMat>::darkest(const UMat& grey, Point step, int taps)
{
    return PageKernel(execution_, "page_darkest")
        .make(grey.size() - Size(step * (taps - 1)), in(grey), grey.size(), step, taps);
}

template <>
UMat Stages<UMat>::divide(const UMat& grey, const UMat& paper, const PaperGrid& grid, UMat& light)
{
    UMat flat = newImage(grey.size());
    light = PageKernel(execution_, "page_divide")
                .make(grey.size(), in(grey), in(paper), in(onDevice(grid.leastPaper)), in(onDevice(grid.leastLight)),
                      grid.cell, out(flat));
    return flat;
}

template <>
UMat Stages<UMat>::slopes(const UMat& flat)
{
    return PageKernel(execution_, "page_slopes").make(flat.size(), in(flat));
}

template <>
UMat Stages<UMat>::ridges(const UMat& flat, const UMat& slopes)
{
    return PageKernel(execution_, "page_ridges").make(flat.size(), in(flat), in(slopes));
}

template <>
UMat Stages<UMat>::weigh(const UMat& flat, const UMat& ridges, const UMat& light, const rules::Evidence& page,
                         UMat& links)
{
    UMat evidence = newImage(flat.size());
    links =
        PageKernel(execution_, "page_weigh").make(flat.size(), in(flat), in(ridges), in(light), page, out(evidence));
    return evidence;
}

template <>
UMat Stages<UMat>::propagate(const UMat& evidence, const UMat& links, int rounds)
{
    const int cols = evidence.cols, rows = evidence.rows;
    const UMat across = newImage(evidence.size()), down = newImage(evidence.size());
    const PageKernel sweep(execution_, "page_sweep");
    for (int round = 0; round < rounds; round++)
    {
        sweep(Size(rows, 1), in(evidence), in(links), in(down), static_cast<int>(round == 0), cols, 1, cols, FREE_RIGHT,
              out(across));
        sweep(Size(cols, 1), in(evidence), in(links), in(across), 0, 1, cols, rows, FREE_BELOW, out(down));
    }
    return PageKernel(execution_, "page_decide").make(evidence.size(), in(evidence), in(across), in(down));
}

template <>
void Stages<UMat>::eraseWeakBlobs(UMat& binary, const UMat& links, int needed)
{
    ocl::finish(); // the buffers of earlier stages are freed only once their kernels have run
    const UMat sets = allocateOnDevice(binary.size(), CV_32SC1);
    const auto run = [&](const char* name, const auto&... more) {
        PageKernel(execution_, name)(Size(binary.rows, 1), out(binary), binary.cols, out(sets), more...);
    };
    for (const char* name : {"blobs_start", "blobs_unite", "blobs_shorten", "blobs_open_vote"})
        run(name);
    run("blobs_vote", in(links));
    run("blobs_erase", needed);
}

template <>
Execution Stages<UMat>::execution() const
{
    return executionOf("page", execution_.launches, execution_.groupSize);
}

} // namespace cv::nick
