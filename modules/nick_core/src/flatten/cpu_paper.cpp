// SPDX-License-Identifier: Apache-2.0
#include "flatten/cpu_paper.hpp"

#include "flatten/cpu_phases.hpp"
#include "flatten/rules.hpp"
#include "simd/stripes.hpp"

namespace cv::nick::cpu {
namespace {

constexpr int REACH = rules::CLOSING_REACH, SIDE = 2 * REACH + 1;

template <class RowAt>
std::array<const uchar*, SIDE> window(const RowAt& rowAt)
{
    std::array<const uchar*, SIDE> rows{};
    for (int i = 0; i < SIDE; i++)
        rows[i] = rowAt(i);
    return rows;
}

} // namespace

Closing::Closing(const Mat1b& smooth, const Plan& plan, int cell, int polarity)
    : smooth_(smooth), needsNoMask_(plan.polarities == rules::DARK_TEXT && !plan.hasFrame),
      flags_({plan.flags}, cell, smooth.cols),
      masked_(smooth.size(), SIDE,
              [this, polarity](int y, uchar* row) {
                  pageRowOperations().mask(smooth_[y], flags_[y].flags, polarity, row, smooth_.cols);
              }),
      across_(smooth.size() + Size(0, 2 * REACH), SIDE, [this](int y, uchar* row) { fillAcross(y - REACH, row); }),
      scratch_(scratchRows<uchar>(2, smooth.cols + 4 * REACH))
{}

void Closing::fill(int y, uchar* row)
{
    pageRowOperations().minOfRows(window([&](int i) { return across_[y + i]; }).data(), row, smooth_.cols);
}

/// Runs three of the closing's four passes: the two dilations and the horizontal erosion. The outside of the image
/// counts as black, so that a dark margin stays in the paper however thin it is.
void Closing::fillAcross(int y, uchar* row)
{
    const PageRowOperations& run = pageRowOperations();
    const int width = smooth_.cols;
    uchar *const down = scratch_[0], *const inside = down + 2 * REACH, *const square = scratch_[1];
    const auto input = [&](int i) {
        const int from = std::clamp(y - REACH + i, 0, smooth_.rows - 1);
        return needsNoMask_ ? smooth_[from] : masked_[from];
    };
    run.maxOfRows(window(input).data(), inside, width);
    std::memset(inside + width, 0, 2 * REACH);
    run.maxOfRows(window([&](int i) { return down + i; }).data(), square, width + 2 * REACH);
    run.minOfRows(window([&](int i) { return square + i; }).data(), row, width);
}

PaperRows::PaperRows(const Mat1b& smooth, const Plan& plan, int cell)
    : polarities_(plan.polarities), dark_(smooth, plan, cell, rules::DARK_TEXT),
      light_(smooth, plan, cell, rules::LIGHT_TEXT), cells_(plan.grids(), cell, smooth.cols),
      lightRow_(scratchRows<uchar>(1, smooth.cols)),
      paper_(smooth.size(), 1, [this](int y, uchar* row) { fill(y, row); })
{}

void PaperRows::fill(int y, uchar* row)
{
    if ((polarities_ & rules::DARK_TEXT) != 0)
        dark_.fill(y, row);
    if ((polarities_ & rules::LIGHT_TEXT) != 0)
        light_.fill(y, lightRow_[0]);
    pageRowOperations().choosePaper(lightRow_[0], cells_[y], row, lightRow_.cols);
}

void flatten(const Mat1b& grey, const Mat1b& smooth, const Plan& plan, const Scale& scale, Mat1b dst)
{
    forEachStripe(grey.size(), 4 * REACH * scale.reduction, [&, width = grey.cols](Range stripe) {
        Ring<uchar> original = ringOf(grey, 1);
        PaperRows paper(smooth, plan, scale.cell);
        Ring<uchar> enlarged(Size(width, smooth.rows), 1, [&](int y, uchar* row) {
            repeatEach(paper[y], smooth.cols, scale.reduction, row, width);
        });
        PlanRows enlargedCells(plan.grids(), scale.cell * scale.reduction, width);
        Mat1b scratch = scratchRows<uchar>(1, width);
        uchar* const flat = scratch[0];
        for (int y = stripe.start; y < stripe.end; y++)
        {
            const PlanRow row = scale.reduction > 1 ? enlargedCells[y] : paper.plan(y);
            pageRowOperations().flatten(original[y], scale.reduction > 1 ? enlarged[y / scale.reduction] : paper[y],
                                        row, flat, width);
            uchar* const out = dst[y];
            if (plan.blackAndWhite)
                std::transform(flat, flat + width, out, [](uchar value) { return value < 128 ? 0 : 255; });
            else
                std::memcpy(out, flat, width);
        }
    });
}

} // namespace cv::nick::cpu
