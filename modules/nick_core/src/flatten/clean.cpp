// SPDX-License-Identifier: Apache-2.0
#include "flatten/clean.hpp"

#include "device/execution.hpp"
#include "device/page_launcher.hpp"
#include "flatten/phases.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

using MakePhases = std::unique_ptr<Phases> (*)(InputArray);

Plan survey(Phases& phases, const Scale& scale, CleanOptions options, bool flattens)
{
    const Cells cells = phases.measureCells(scale);
    if (options.polarity == POLARITY_AUTO && !flattens && isBlackAndWhite(cells, scale))
        options.polarity = POLARITY_DARK_ON_LIGHT;
    return makePlan(cells, scale, options);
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

} // namespace

PageCells clean(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options)
{
    const _OutputArray& first = flat.needed() ? flat : binary;
    const SeparateInput input(src, first);
    if (flat.needed() && binary.needed())
        binary.create(flat.size(), CV_8UC1);
    PageCells cells;
    const auto runWith = [&](MakePhases makePhases, InputArray page, OutputArray toFlat, OutputArray toBinary) {
        const std::unique_ptr<Phases> phases = makePhases(page);
        const Scale scale = measureScale(phases->sampleLines(), options.strokeWidth);
        const Plan plan = survey(*phases, scale, options, flat.needed());
        finish(*phases, plan, toFlat, toBinary);
        cells = {plan.flags, scale.cell * scale.reduction};
        return phases->execution();
    };
    execute(
        first,
        [&] {
            declineUnlessPageFits(input.get(), first);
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
