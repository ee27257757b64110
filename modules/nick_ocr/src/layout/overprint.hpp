// SPDX-License-Identifier: Apache-2.0
// Text that the black-and-white page has merged with something else, and that the source picture still shows.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Puts the light text of each dark bar or button in that shape's place.
void invertBars(Page& page);

/// Takes coloured stamps and pen strokes off the dark text that they cross, and returns where they were.
std::vector<Rect> removeStamps(Page& page);

} // namespace cv::nick::layout
