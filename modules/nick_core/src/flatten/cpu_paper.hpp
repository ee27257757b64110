// SPDX-License-Identifier: Apache-2.0
// The paper phase on the CPU. Its rows are made as the division asks for them, and never stored.
#pragma once

#include "flatten/plan.hpp"
#include "flatten/rings.hpp"

namespace cv::nick::cpu {

using PlanRows = GridRows<PlanRow, Plan::GRIDS>;

/// The rows of a closing by a square, over the cells of one polarity.
class Closing
{
public:
    Closing(const Mat1b& smooth, const Plan& plan, int cell, int polarity);
    Closing(const Closing&) = delete;
    Closing& operator=(const Closing&) = delete;
    ~Closing() = default;

    void fill(int y, uchar* row);

private:
    void fillAcross(int y, uchar* row);

    Mat1b smooth_;
    bool needsNoMask_; ///< all cells have dark text
    GridRows<FlagsRow, 1> flags_;
    Ring<uchar> masked_, across_;
    Mat1b scratch_;
};

/// The paper, and the plan, for one thread's stripe of the reduced page.
class PaperRows
{
public:
    PaperRows(const Mat1b& smooth, const Plan& plan, int cell);

    const uchar* operator[](int y) { return paper_[y]; }

    PlanRow plan(int y) { return cells_[y]; }

private:
    void fill(int y, uchar* row);

    int polarities_;
    Closing dark_, light_;
    PlanRows cells_;
    Mat1b lightRow_;
    Ring<uchar> paper_;
};

} // namespace cv::nick::cpu
