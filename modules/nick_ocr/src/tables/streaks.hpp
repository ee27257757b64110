// SPDX-License-Identifier: Apache-2.0
// A fold or a feeder's streak looks like a rule, but it parts neither columns nor cells. It is known by running through
// words and on to the edge of the page.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// The rules run down the `plane`.
std::vector<Box> withoutStreaks(const std::vector<Box>& rules, const Page& page, const Mapping& plane);

} // namespace cv::nick::layout
