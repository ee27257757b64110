// SPDX-License-Identifier: Apache-2.0
// The phases on an OpenCL device. The host waits three times: for the lines, for the cells, and to send the plan.
#include "device/scratch.hpp"
#include "flatten/grey.hpp"
#include "flatten/phases.hpp"
#include "opencl/sources.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

/// As in opencl/page_paper.cl.
enum Tones
{
    GREYS,
    BLACK_AND_WHITE,
    PICTURES_ONLY
};

const ocl::ProgramSource& program()
{
    static const ocl::ProgramSource source(
        "nick", "page",
        kernelSource({"page_prelude", "page_types", "page_rules", "page_sparse_rules", "page_survey", "page_paper",
                      "page_evidence", "page_label"}),
        "");
    return source;
}

UMat newImage(Size size)
{
    return deviceScratch(size, CV_8UC1);
}

class DevicePhases : public Phases
{
public:
    explicit DevicePhases(InputArray src) : page_(onDevice(src)) {}

    Lines sampleLines() override
    {
        const int rows = Lines::count(page_.rows), columns = Lines::count(page_.cols), inRows = rows * page_.cols;
        const Size size(inRows + columns * page_.rows, 1);
        const UMat samples = newImage(size);
        launcher_.perItem({program(), "page_lines", 80}, size, stepped(page_), page_.size(), page_.channels(),
                          Size(Lines::spacing(page_.cols), Lines::spacing(page_.rows)), rows, out(samples));
        const Mat1b all = download(samples);
        return {all.colRange(0, inRows).reshape(1, rows), all.colRange(inRows, all.cols).reshape(1, columns)};
    }

    Cells measureCells(const Scale& scale) override
    {
        scale_ = scale;
        size_ = scale.reduced(page_.size());
        cells_ = scale.cells(page_.size());
        if (page_.channels() > 1)
            page_ = greyWithColour(launcher_, page_, scale.cell * scale.reduction);
        grey_ = scale.reduction > 1 ? reduce(launcher_, page_, scale.reduction) : page_;

        // The label phase reuses this buffer, with an int for each block.
        const UMat buffer = newImage(Size(4 * blocks().area(), 1));
        smooth_ = buffer.colRange(0, size_.area());
        launcher_.perTile({program(), "page_smooth", 150}, size_, stepped(grey_), scale.smoothing, out(smooth_));
        const UMat planes = newImage(Size(cells_.width, Cells::PLANES * cells_.height));
        launcher_.perItem({program(), "page_cells", 40 * scale.cell * scale.cell}, cells_, stepped(grey_), in(smooth_),
                          size_.width, 0, size_, scale.cell, out(planes));
        return Cells(download(planes));
    }

    void findPaper(const Plan& plan) override
    {
        plan_ = &plan;
        Mat grids;
        const std::array each = plan.grids();
        vconcat(std::vector<Mat>(each.begin(), each.end()), grids);
        grids_ = onDevice(grids);
        paper_ = newImage(size_);
        for (const int polarity : {rules::DARK_TEXT, rules::LIGHT_TEXT})
        {
            if ((plan.polarities & polarity) != 0)
                launcher_.perTile({program(), "page_paper", 600}, size_, in(smooth_), in(grids_), grid(1), polarity,
                                  out(paper_));
        }
    }

    void flatten(OutputArray dst) override { divide(plan_->blackAndWhite ? BLACK_AND_WHITE : GREYS, dst); }

    void findMarks() override
    {
        evidence_ = newImage(size_);
        marks_ = newImage(size_);
        const UMat exits = newImage(size_);
        launcher_.perTile({program(), "page_evidence", 300}, size_, stepped(grey_), in(smooth_), in(paper_), in(grids_),
                          grid(1), plan_->thresholds, out(evidence_), out(exits), out(marks_));
        launcher_.run({program(), "page_propagate", 300}, size_, Size(rules::TILE, 1),
                      Size(rules::TILE_CORE, rules::TILE_CORE), in(evidence_), in(exits), out(marks_), out(sets()));
    }

    void label(OutputArray dst) override
    {
        const UMat binary = dst.getUMat(), reduced = scale_.reduction > 1 ? evidence_ : binary;
        launcher_.perItem({program(), "blobs_unite", 80}, blocks(), in(marks_), size_, out(sets()));
        launcher_.perItem({program(), "blobs_vote", 80}, blocks(), in(marks_), size_, out(sets()));
        launcher_.perItem({program(), "blobs_keep", 80}, blocks(), in(marks_), size_, in(sets()),
                          plan_->thresholds.votes_needed, steppedOut(reduced));
        if (scale_.reduction > 1)
            launcher_.perItem({program(), "page_enlarge", 80}, size_ + Size(1, 1), in(reduced), in(grey_),
                              stepped(page_), page_.size(), scale_.reduction, in(grids_), grid(1), steppedOut(binary));
        if (plan_->hasPictures)
            divide(PICTURES_ONLY, dst);
    }

    Execution execution() const override { return launcher_.execution(); }

private:
    Size blocks() const { return {divUp(size_.width, 2), divUp(size_.height, 2)}; }

    const UMat& sets() const { return smooth_; }

    /// The grid of cells, for an image that is `enlargement` times as large as the reduced page.
    Vec4i grid(int enlargement) const { return {cells_.width, cells_.height, scale_.cell * enlargement, 0}; }

    void divide(Tones tones, OutputArray dst)
    {
        launcher_.perItem({program(), "page_flatten", 80}, page_.size(), stepped(page_), stepped(paper_),
                          scale_.reduction, in(grids_), grid(scale_.reduction), static_cast<int>(tones),
                          steppedOut(dst.getUMat()));
    }

    PageLauncher launcher_;
    UMat page_, grey_, smooth_, grids_, paper_, evidence_, marks_;
    Scale scale_;
    Size size_, cells_;
    const Plan* plan_ = nullptr;
};

} // namespace

std::unique_ptr<Phases> phasesOnDevice(InputArray src)
{
    return std::make_unique<DevicePhases>(src);
}

} // namespace cv::nick
