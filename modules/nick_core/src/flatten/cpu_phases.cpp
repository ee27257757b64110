// SPDX-License-Identifier: Apache-2.0
#include "flatten/cpu_phases.hpp"

#include "device/execution.hpp"
#include "flatten/grey.hpp"
#include "flatten/phases.hpp"
#include "support/images/depth.hpp"

namespace cv::nick {
namespace {

class CpuPhases : public Phases
{
public:
    explicit CpuPhases(InputArray src)
        : page_(src.depth() == CV_8U ? src.getMat() : toEightBitPicture(src)), isCopy_(src.type() != CV_8UC1)
    {}

    Lines sampleLines() override { return cpu::sampleLines(page_); }

    Cells measureCells(const Scale& scale) override
    {
        scale_ = scale;
        if (page_.channels() > 1)
            page_ = greyWithColour(page_, scale.cell * scale.reduction);
        grey_ = scale.reduction > 1 ? cpu::reduce(page_, scale.reduction) : Mat1b(page_);
        smooth_ = cpu::smooth(grey_, scale.smoothing);
        Cells cells = cpu::measureCells(grey_, smooth_, scale.cell);
        // With the smallest cells, the plan needs more than two bytes a pixel while it is made.
        if (scale.cell == Scale::MIN_CELL && isCopy_)
            smooth_.release();
        return cells;
    }

    void flatten(const Plan& plan, OutputArray dst) override
    {
        cpu::flatten(page_, smooth_.empty() ? cpu::smooth(grey_, scale_.smoothing) : smooth_, plan, scale_,
                     dst.getMat());
    }

    Execution execution() const override { return executionOf(pageRowOperations().instructionSet); }

private:
    Mat page_;
    bool isCopy_; ///< the grey page takes memory of its own
    Scale scale_;
    Mat1b grey_, smooth_;
};

} // namespace

std::unique_ptr<Phases> phasesOnCpu(InputArray src)
{
    return std::make_unique<CpuPhases>(src);
}

} // namespace cv::nick
