// SPDX-License-Identifier: Apache-2.0
// The phases on an OpenCL device. The host waits three times: for the lines, for the cells, and to send the plan.
#include "device/scratch.hpp"
#include "flatten/grey.hpp"
#include "flatten/phases.hpp"
#include "opencl/sources.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

const ocl::ProgramSource& program()
{
    static const ocl::ProgramSource source(
        "nick", "page", kernelSource({"page_prelude", "page_types", "page_rules", "page_survey", "page_paper"}), "");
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

        smooth_ = newImage(size_);
        launcher_.perTile({program(), "page_smooth", 150}, size_, stepped(grey_), scale.smoothing, out(smooth_));
        const UMat planes = newImage(Size(cells_.width, Cells::PLANES * cells_.height));
        launcher_.perItem({program(), "page_cells", 40 * scale.cell * scale.cell}, cells_, stepped(grey_), in(smooth_),
                          size_.width, 0, size_, scale.cell, out(planes));
        return Cells(download(planes));
    }

    void flatten(const Plan& plan, OutputArray dst) override
    {
        Mat stacked;
        const std::array each = plan.grids();
        vconcat(std::vector<Mat>(each.begin(), each.end()), stacked);
        const UMat grids = onDevice(stacked), paper = newImage(size_);
        for (const int polarity : {rules::DARK_TEXT, rules::LIGHT_TEXT})
        {
            if ((plan.polarities & polarity) != 0)
                launcher_.perTile({program(), "page_paper", 600}, size_, in(smooth_), in(grids), grid(1), polarity,
                                  out(paper));
        }
        launcher_.perItem({program(), "page_flatten", 80}, page_.size(), stepped(page_), stepped(paper),
                          scale_.reduction, in(grids), grid(scale_.reduction), plan.blackAndWhite ? 1 : 0,
                          steppedOut(dst.getUMat()));
    }

    Execution execution() const override { return launcher_.execution(); }

private:
    /// The grid of cells, for an image that is `enlargement` times as large as the reduced page.
    Vec4i grid(int enlargement) const { return {cells_.width, cells_.height, scale_.cell * enlargement, 0}; }

    PageLauncher launcher_;
    UMat page_, grey_, smooth_;
    Scale scale_;
    Size size_, cells_;
};

} // namespace

std::unique_ptr<Phases> phasesOnDevice(InputArray src)
{
    return std::make_unique<DevicePhases>(src);
}

} // namespace cv::nick
