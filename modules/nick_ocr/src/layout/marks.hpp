// SPDX-License-Identifier: Apache-2.0
// The shapes that belong to a line without being of its height.
#pragma once

#include "layout/barriers.hpp"
#include "layout/line.hpp"

namespace cv::nick::layout {

/// Dissolves the lines that are only parts of others, and gives the lines their marks, shared shapes and initials.
void gatherMarks(std::vector<Line>& lines, const Page& page, const std::vector<Box>& boxes,
                 const std::vector<int>& chosen, const Barriers& barriers);

} // namespace cv::nick::layout
