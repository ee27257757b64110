// SPDX-License-Identifier: Apache-2.0
// The passes of flatten over the pixels. The CPU and an OpenCL device give the same bytes. Between the passes, the
// host makes its decisions from the samples that they return.
#pragma once

#include <memory>

#include "flatten/plan.hpp"
#include "opencv2/nick/device.hpp"

namespace cv::nick {

/// The state of one page. The methods must be called in this order.
class Phases
{
public:
    virtual ~Phases() = default;

    /// Survey: some rows and columns of the page.
    virtual Lines sampleLines() = 0;
    /// Survey: makes the page grey, reduces and smooths it, and measures its cells.
    virtual Cells measureCells(const Scale& scale) = 0;
    /// Paper: writes the page divided by its background.
    virtual void flatten(const Plan& plan, OutputArray dst) = 0;

    virtual Execution execution() const = 0;
};

std::unique_ptr<Phases> phasesOnCpu(InputArray src);
std::unique_ptr<Phases> phasesOnDevice(InputArray src);

} // namespace cv::nick
