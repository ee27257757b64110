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

    void findPaper(const Plan& plan) override
    {
        plan_ = &plan;
        if (smooth_.empty())
            smooth_ = cpu::smooth(grey_, scale_.smoothing);
    }

    void flatten(OutputArray dst) override { cpu::flatten(page_, smooth_, *plan_, scale_, false, dst.getMat()); }

    void findMarks() override { marks_ = cpu::findMarks(grey_, smooth_, *plan_, scale_.cell); }

    void label(OutputArray dst) override
    {
        const Mat1b binary = dst.getMat();
        cpu::keepBlobs(marks_, plan_->thresholds.votes_needed, smooth_, scale_.reduction > 1 ? marks_ : binary);
        if (scale_.reduction > 1)
            cpu::enlarge(marks_, grey_, page_, *plan_, scale_, binary);
        marks_.release();
        smooth_.release();
        if (plan_->hasPictures)
            cpu::flatten(page_, cpu::smooth(grey_, scale_.smoothing), *plan_, scale_, true, binary);
    }

    Execution execution() const override { return executionOf(pageRowOperations().instructionSet); }

private:
    Mat page_;
    bool isCopy_; ///< the grey page takes memory of its own
    Scale scale_;
    const Plan* plan_ = nullptr;
    Mat1b grey_, smooth_, marks_;
};

} // namespace

std::unique_ptr<Phases> phasesOnCpu(InputArray src)
{
    return std::make_unique<CpuPhases>(src);
}

} // namespace cv::nick
