// SPDX-License-Identifier: Apache-2.0
// Text that the black-and-white page has merged with a stamp, and that the colours of the source still tell apart.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Parts coloured stamps and pen strokes from the dark text that they cross, and returns where the stamps are.
std::vector<Rect> liftStamps(Page& page);

} // namespace cv::nick::layout
