// SPDX-License-Identifier: Apache-2.0
// What the gaps in a line mean.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// Cuts the lines at each gap that runs on through the lines above and below it. The parts have to be measured again.
void splitAtGutters(std::vector<Line>& lines, const Page& page, const std::vector<Box>& boxes);

/// Sets the skips that bring letters in neighbouring boxes as close as those of a word, and shorten long blanks.
void closeUpGaps(Line& line, const Page& page, const std::vector<Box>& boxes);

} // namespace cv::nick::layout
