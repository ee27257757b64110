// SPDX-License-Identifier: Apache-2.0
// The large capital that opens a paragraph. It may be dropped or raised, pale or screened, or light in a dark square.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// Which of the lines `around` a shape in this box may open; or -1. Only reading it tells a capital from an icon.
int lineOpenedBy(const Box& box, const std::vector<int>& around, const std::vector<Line>& lines);

/// The `box` of a shape, or for a light one, that of the square which it may stand in.
Box roomOfCapital(const Page& page, int shape, const Box& box);

} // namespace cv::nick::layout
