// SPDX-License-Identifier: Apache-2.0
#include "binarize/clean.hpp"

#include "binarize/phases.hpp"
#include "device/execution.hpp"
#include "device/images.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

using MakePhases = std::unique_ptr<Phases> (*)(InputArray);

Plan survey(Phases& phases, const Lines& lines, const Scale& scale, CleanOptions options, bool flattens,
            KeptSurvey* kept)
{
    const Cells cells = phases.measureCells(scale);
    if (options.polarity == POLARITY_AUTO && !flattens && isBlackAndWhite(cells, scale))
        options.polarity = POLARITY_DARK_ON_LIGHT;
    Plan plan = makePlan(cells, scale, options);
    if (kept != nullptr)
        kept->keep(lines, scale, cells, plan);
    return plan;
}

void finish(Phases& phases, const Plan& plan, OutputArray flat, OutputArray binary)
{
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
}

void declineUnlessItFits(InputArray src, OutputArray dst)
{
    // Larger pages could overflow the blobs' votes, or keep a GPU busy for too long in one launch.
    constexpr size_t MAX_PIXELS = 100'000'000, MAX_PIXELS_PER_UNIT = 1 << 22;
    const DeviceTraits device(ocl::Device::getDefault());
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    if (src.total() > std::min({MAX_PIXELS, device.maxBufferBytes / 2,
                                device.isCpu ? MAX_PIXELS : MAX_PIXELS_PER_UNIT * device.computeUnits}) ||
        !fitsOneBuffer(src, device) || !fitsOneBuffer(dst, device))
        throw Declined("the page is too large for the device");
}

} // namespace

PageCells clean(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options, KeptSurvey* kept)
{
    const _OutputArray& first = flat.needed() ? flat : binary;
    const SeparateInput input(src, first);
    if (flat.needed() && binary.needed())
        binary.create(flat.size(), CV_8UC1);
    PageCells cells;
    const auto runWith = [&](MakePhases makePhases, InputArray page, OutputArray toFlat, OutputArray toBinary) {
        std::unique_ptr<Phases> phases = makePhases(page);
        const Lines lines = phases->sampleLines();
        if (kept != nullptr && kept->mayBeIn(lines))
        {
            if (kept->isIn(phases->measureCells(kept->scale())))
            {
                finish(*phases, kept->plan(), toFlat, toBinary);
                return phases->execution();
            }
            phases = makePhases(page);
        }
        const Scale scale = measureScale(lines, options.strokeWidth);
        const Plan plan = survey(*phases, lines, scale, options, flat.needed(), kept);
        finish(*phases, plan, toFlat, toBinary);
        cells = {plan.flags, scale.cell * scale.reduction};
        return phases->execution();
    };
    execute(
        first,
        [&] {
            declineUnlessItFits(input.get(), first);
            return runWith(phasesOnDevice, input.get(), flat, binary);
        },
        [&] {
            std::string implementation;
            writeOnHost(flat, [&](OutputArray hostFlat) {
                writeOnHost(binary, [&](OutputArray hostBinary) {
                    implementation = runWith(phasesOnCpu, onHost(input.get()), hostFlat, hostBinary).implementation;
                });
            });
            return implementation;
        });
    return cells;
}

} // namespace cv::nick
