// SPDX-License-Identifier: Apache-2.0
// The thresholds of binarize, as shares of what the page's own ink and noise measure.
#pragma once

#include "binarize/ink.hpp"
#include "binarize/plan.hpp"

namespace cv::nick {

/// Fills in the plan's thresholds, and its grids of midtones and of weak and strong gradients. `moreInk` is from -1
/// to 1.
void setThresholds(const Ink& ink, const InkCells& cells, const Scale& scale, double moreInk, Plan& plan);

} // namespace cv::nick
