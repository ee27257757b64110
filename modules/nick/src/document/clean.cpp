// SPDX-License-Identifier: Apache-2.0
#include "document/clean.hpp"

#include "device/execution.hpp"
#include "device/host.hpp"
#include "device/images.hpp"
#include "document/phases.hpp"

namespace cv::nick {
namespace {

CellFlags run(Phases& phases, OutputArray flat, OutputArray binary, CleanOptions options)
{
    const Scale scale = measureScale(phases.sampleLines(), options.strokeWidth);
    const Plan plan = [&] {
        const Cells cells = phases.measureCells(scale);
        if (options.polarity == POLARITY_AUTO && !flat.needed() && isBlackAndWhite(cells, scale))
            options.polarity = POLARITY_DARK_ON_LIGHT;
        return makePlan(cells, scale, options);
    }();
    phases.findPaper(plan);
    if (flat.needed())
        phases.flatten(flat);
    if (binary.needed() && plan.blackAndWhite)
        phases.flatten(binary);
    else if (binary.needed())
    {
        phases.findMarks();
        phases.label(binary);
    }
    return {plan.flags, scale.cell * scale.reduction};
}

void declineUnlessItFits(InputArray src, OutputArray dst)
{
    // Larger pages would keep a GPU busy for too long in one launch, and could overflow the blobs' votes.
    constexpr size_t MAX_PIXELS = 100'000'000;
    const DeviceTraits device(ocl::Device::getDefault());
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    if (src.total() > std::min(MAX_PIXELS, device.maxBufferBytes / 2) || !fitsOneBuffer(src, device) ||
        !fitsOneBuffer(dst, device))
        throw Declined("the page is too large for the device");
}

} // namespace

CellFlags cleanPage(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options)
{
    const _OutputArray& first = flat.needed() ? flat : binary;
    const SeparateInput input(src, first);
    if (flat.needed() && binary.needed())
        binary.create(flat.size(), CV_8UC1);
    CellFlags cells;
    const auto runWith = [&](const std::unique_ptr<Phases>& phases, OutputArray toFlat, OutputArray toBinary) {
        cells = run(*phases, toFlat, toBinary, options);
        return phases->execution();
    };
    execute(
        first,
        [&] {
            declineUnlessItFits(input.get(), first);
            return runWith(phasesOnDevice(input.get()), flat, binary);
        },
        [&] {
            std::string implementation;
            writeOnHost(flat, [&](OutputArray hostFlat) {
                writeOnHost(binary, [&](OutputArray hostBinary) {
                    implementation = runWith(phasesOnCpu(onHost(input.get())), hostFlat, hostBinary).implementation;
                });
            });
            return implementation;
        });
    return cells;
}

} // namespace cv::nick
