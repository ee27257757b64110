// SPDX-License-Identifier: Apache-2.0
#include "flatten/clean.hpp"

#include "device/execution.hpp"
#include "device/page_launcher.hpp"
#include "flatten/phases.hpp"
#include "support/images/host.hpp"

namespace cv::nick {

PageCells clean(InputArray src, OutputArray dst, const CleanOptions& options)
{
    const SeparateInput input(src, dst);
    static_assert(int{CELL_DARK_TEXT} == rules::DARK_TEXT && int{CELL_LIGHT_TEXT} == rules::LIGHT_TEXT &&
                  int{CELL_PICTURE} == rules::PICTURE);
    PageCells cells;
    const auto run = [&](const std::unique_ptr<Phases>& phases, OutputArray flat) {
        const Scale scale = measureScale(phases->sampleLines(), options.strokeWidth);
        const Plan plan = makePlan(phases->measureCells(scale), scale, options);
        phases->flatten(plan, flat);
        cells = {plan.flags, scale.cell * scale.reduction};
        return phases->execution();
    };
    execute(
        dst,
        [&] {
            declineUnlessPageFits(input.get(), dst);
            return run(phasesOnDevice(input.get()), dst);
        },
        [&] {
            std::string implementation;
            writeOnHost(dst, [&](OutputArray flat) {
                const Mat page = onHost(input.get());
                implementation = run(phasesOnCpu(page), flat).implementation;
            });
            return implementation;
        });
    return cells;
}

} // namespace cv::nick
