// SPDX-License-Identifier: Apache-2.0
// The passes of flatten and cleanPage over the pixels. The CPU and an OpenCL device give the same bytes. Between the
// passes, the host makes its decisions from the samples that they return.
#pragma once

#include <memory>

#include "flatten/plan.hpp"
#include "opencv2/nick/device.hpp"

namespace cv::nick {

/// The state of one page. The methods must be called in this order. sampleLines() and flatten() may be left out.
class Phases
{
public:
    virtual ~Phases() = default;

    /// Survey: some rows and columns of the page.
    virtual Lines sampleLines() = 0;
    /// Survey: makes the page grey, reduces and smooths it, and measures its cells.
    virtual Cells measureCells(const Scale& scale) = 0;
    /// Paper: the background at each pixel. `plan` must outlive the later calls.
    virtual void findPaper(const Plan& plan) = 0;
    /// Writes the page divided by its paper.
    virtual void flatten(OutputArray dst) = 0;
    /// Evidence: marks the pixels that look like ink.
    virtual void findMarks() = 0;
    /// Label: joins the marks into blobs, and writes those that win their vote, and the pictures.
    virtual void label(OutputArray dst) = 0;

    virtual Execution execution() const = 0;
};

std::unique_ptr<Phases> phasesOnCpu(InputArray src);
std::unique_ptr<Phases> phasesOnDevice(InputArray src);

} // namespace cv::nick
