// SPDX-License-Identifier: Apache-2.0
// The phases on an OpenCL device. The host waits three times: for the lines, for the cells, and to send the plan.
#include "binarize/phases.hpp"
#include "device/execution.hpp"
#include "device/images.hpp"
#include "device/scratch.hpp"
#include "opencl/sources.hpp"
#include "simd/workspace.hpp"
#include "support/images/host.hpp"
#include "threshold/kernels.hpp"

namespace cv::nick {
namespace {

using ocl::KernelArg;

/// The side of what one group filters in local memory.
constexpr int TILE_SIDE = 32;
/// An upper bound on the loop iterations of any kernel for each pixel that its group covers.
constexpr int64 STEPS_PER_PIXEL = 130;

/// As in opencl/page_paper.cl.
enum Tones
{
    GREYS,
    BLACK_AND_WHITE,
    PICTURES_ONLY
};

KernelArg in(const UMat& image)
{
    return KernelArg::PtrReadOnly(image);
}

KernelArg out(const UMat& image)
{
    return KernelArg::PtrReadWrite(image);
}

KernelArg stepped(const UMat& image)
{
    return KernelArg::ReadOnlyNoSize(image);
}

KernelArg steppedOut(const UMat& image)
{
    requireOnDevice(image, "dst");
    return KernelArg::ReadWriteNoSize(image);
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
        perPixel("page_lines", size, stepped(page_), page_.size(), page_.channels(),
                 Size(Lines::spacing(page_.cols), Lines::spacing(page_.rows)), rows, out(samples));
        const Mat1b all = download(samples, workImage(size));
        return {all.colRange(0, inRows).reshape(1, rows), all.colRange(inRows, all.cols).reshape(1, columns)};
    }

    Cells measureCells(const Scale& scale) override
    {
        scale_ = scale;
        size_ = scale.reduced(page_.size());
        cells_ = scale.cells(page_.size());
        if (page_.channels() > 1)
            page_ = greyWithColour();
        grey_ = scale.reduction > 1 ? newImage(size_) : page_;
        if (scale.reduction > 1)
            perPixel("page_reduce", size_, stepped(page_), page_.size(), scale.reduction, out(grey_));

        // The label phase reuses this buffer, with an int for each block.
        const UMat buffer = newImage(Size(4 * blocks().area(), 1));
        smooth_ = buffer.colRange(0, size_.area());
        perTile("page_smooth", stepped(grey_), scale.smoothing, out(smooth_));
        const UMat planes = newImage(Size(cells_.width, Cells::PLANES * cells_.height));
        perPixel("page_cells", cells_, stepped(grey_), in(smooth_), size_.width, 0, size_, scale.cell, out(planes));
        return Cells(download(planes, workImage(planes.size())));
    }

    void findPaper(const Plan& plan) override
    {
        plan_ = &plan;
        Mat grids = workImage({cells_.width, Plan::GRIDS * cells_.height});
        const std::array each = plan.grids();
        vconcat(std::vector<Mat>(each.begin(), each.end()), grids);
        grids_ = onDevice(grids);
        paper_ = newImage(size_);
        for (const int polarity : {rules::DARK_TEXT, rules::LIGHT_TEXT})
        {
            if ((plan.polarities & polarity) != 0)
                perTile("page_paper", in(smooth_), in(grids_), grid(1), polarity, out(paper_));
        }
    }

    void flatten(OutputArray dst) override { divide(plan_->blackAndWhite ? BLACK_AND_WHITE : GREYS, dst); }

    void findMarks() override
    {
        evidence_ = newImage(size_);
        marks_ = newImage(size_);
        const UMat exits = newImage(size_);
        perTile("page_evidence", stepped(grey_), in(smooth_), in(paper_), in(grids_), grid(1), plan_->thresholds,
                out(evidence_), out(exits), out(marks_));
        run("page_propagate", size_, Size(rules::TILE, 1), Size(rules::TILE_CORE, rules::TILE_CORE), in(evidence_),
            in(exits), out(marks_), out(sets()));
    }

    void label(OutputArray dst) override
    {
        const UMat binary = dst.getUMat(), reduced = scale_.reduction > 1 ? evidence_ : binary;
        perPixel("blobs_unite", blocks(), in(marks_), size_, out(sets()));
        perPixel("blobs_vote", blocks(), in(marks_), size_, out(sets()));
        perPixel("blobs_keep", blocks(), in(marks_), size_, in(sets()), plan_->thresholds.votes_needed,
                 steppedOut(reduced));
        if (scale_.reduction > 1)
            perPixel("page_enlarge", size_ + Size(1, 1), in(reduced), in(grey_), stepped(page_), page_.size(),
                     scale_.reduction, in(grids_), grid(1), steppedOut(binary));
        if (plan_->hasPictures)
            divide(PICTURES_ONLY, dst);
    }

    Execution execution() const override { return executionOf("page", launches_, group_); }

private:
    Size blocks() const { return {divUp(size_.width, 2), divUp(size_.height, 2)}; }

    const UMat& sets() const { return smooth_; }

    /// The grid of cells, for an image that is `enlargement` times as large as the reduced page.
    Vec4i grid(int enlargement) const { return {cells_.width, cells_.height, scale_.cell * enlargement, 0}; }

    UMat greyWithColour()
    {
        const UMat medians = newImage(Size(cells_.width, 3 * cells_.height));
        const UMat background = newImage(Size(cells_.width, 5 * cells_.height));
        UMat grey = newImage(page_.size());
        perPixel("page_background", cells_, stepped(page_), page_.size(), page_.channels(),
                 scale_.cell * scale_.reduction, out(medians));
        perPixel("page_background_ranges", cells_, in(medians), out(background));
        perPixel("page_grey", grey.size(), stepped(page_), page_.channels(), in(background), grid(scale_.reduction),
                 out(grey));
        return grey;
    }

    void divide(Tones tones, OutputArray dst)
    {
        perPixel("page_flatten", page_.size(), stepped(page_), stepped(paper_), scale_.reduction, in(grids_),
                 grid(scale_.reduction), static_cast<int>(tones), steppedOut(dst.getUMat()));
    }

    /// Launches a work-item for each pixel of `size`, in groups that are small enough for any GPU's registers.
    template <class... Arguments>
    void perPixel(const char* name, Size size, const Arguments&... arguments)
    {
        run(name, size, size.height == 1 ? Size(64, 1) : Size(32, 2), Size(), arguments...);
    }

    /// Launches a group for each tile of the reduced page.
    template <class... Arguments>
    void perTile(const char* name, const Arguments&... arguments)
    {
        run(name, size_, Size(TILE_SIDE, 4), Size(TILE_SIDE, TILE_SIDE), arguments...);
    }

    /// Each group covers a `tile` of `size`, or if that is empty, as many pixels as it has work-items.
    template <class... Arguments>
    void run(const char* name, Size size, Size wantedGroup, Size tile, const Arguments&... arguments)
    {
        static const ocl::ProgramSource source(
            "nick", "page",
            kernelSource({"page_types", "page_prelude", "page_rules", "page_sparse_rules", "page_survey", "page_paper",
                          "page_evidence", "page_label"}),
            "");
        static const std::string options = format("-D TILE_SIDE=%d ", TILE_SIDE) + greyWeightOptions();
        const auto launchOne = [&](Kernel& kernel, Size group, size_t /*localBytes*/) {
            const Size covered = tile.empty() ? group : tile;
            // The closing has the longest loops. A small group has few work-items to share them.
            declineLongLoops(device_, STEPS_PER_PIXEL * covered.area() / std::max(group.area(), 1));
            kernel.launch(Size(divUp(size.width, covered.width), divUp(size.height, covered.height)), group, size.width,
                          size.height, arguments...);
        };
        group_ = launchWithinLimits({source, name, options}, device_, wantedGroup, launchOne);
        launches_++;
    }

    DeviceTraits device_{ocl::Device::getDefault()};
    UMat page_, grey_, smooth_, grids_, paper_, evidence_, marks_;
    Scale scale_;
    Size size_, cells_;
    const Plan* plan_ = nullptr;
    int launches_ = 0;
    Size group_;
};

} // namespace

std::unique_ptr<Phases> phasesOnDevice(InputArray src)
{
    return std::make_unique<DevicePhases>(src);
}

} // namespace cv::nick
