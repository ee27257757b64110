// SPDX-License-Identifier: Apache-2.0
// The thresholds of cleanPage, as shares of what the page's own ink and noise measure.
#pragma once

#include "flatten/ink.hpp"
#include "flatten/plan.hpp"

namespace cv::nick {

/// Fills in the plan's thresholds, and its grids of midtones and of weak and strong gradients.
void setThresholds(const Ink& ink, const InkCells& cells, const Scale& scale, Plan& plan);

} // namespace cv::nick
