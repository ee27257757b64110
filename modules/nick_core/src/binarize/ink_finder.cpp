// SPDX-License-Identifier: Apache-2.0
#include "binarize/ink_finder.hpp"

#include "binarize/device_passes.hpp"
#include "binarize/ink_rows.hpp"
#include "device/execution.hpp"
#include "device/images.hpp"
#include "opencv2/nick/document.hpp"

namespace cv::nick {

template <class Passes>
void InkFinder::run(Passes& passes, OutputArray dst)
{
    // A stroke of a given width is reduced to between this many pixels and twice as many.
    constexpr double STROKE = 4;
    CellGrid grid = passes.measure(cells_);
    regions_.reserve(grid.size);
    Tones tones = tonesOf(grid);
    if (tones.isBlackAndWhite && !options_.marksOnly)
        return passes.copy(options_.polarity == POLARITY_LIGHT_ON_DARK ? 255 : 0, dst);
    int reduction = std::clamp(cvFloor(options_.strokeWidth / STROKE), 1, MAX_REDUCTION);
    if (reduction == 1)
        regions_.run(grid, tones, options_);
    if (options_.strokeWidth == 0)
        reduction = regions_.reduction();
    if (reduction > 1)
    {
        passes.reduce(reduction);
        grid = passes.measure(cells_);
        tones = tonesOf(grid);
        regions_.run(grid, tones, options_);
    }
    const Regions regions = regions_.conclude(grid, tones, options_);
    if (options_.marksOnly)
        found_ = {regions.flags.clone(), model::CELL * reduction};
    passes.findInk(regions, dst);
}

void InkFinder::apply(InputArray src, OutputArray dst)
{
    const int margin = margin_.apply(src, dst, [this](InputArray page, OutputArray ink) { applyToPage(page, ink); });
    if (const int outer = options_.marksOnly ? margin / found_.side : 0; outer > 0)
        found_.flags = found_.flags(Range(outer, found_.flags.rows), Range(outer, found_.flags.cols));
}

void InkFinder::applyToPage(InputArray src, OutputArray dst)
{
    const SeparateInput input(src, dst);
    const auto onDevice = [&] {
        declineUnlessPageFits(input.get(), dst);
        DevicePasses passes(input.get());
        run(passes, dst);
        return passes.execution();
    };
    const auto write = [&](OutputArray result) {
        const Mat page = onHost(input.get());
        CpuPasses passes(page, buffers_);
        run(passes, result);
    };
    const auto onCpu = [&]() -> std::string {
        writeOnHost(dst, std::cref(write));
        return inkRowOperations().instructionSet;
    };
    // A std::function of a reference allocates nothing.
    execute(dst, std::cref(onDevice), std::cref(onCpu));
}

} // namespace cv::nick
