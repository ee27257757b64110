// SPDX-License-Identifier: Apache-2.0
// Light text on a bar that is so narrow that the black-and-white page has the bar as ink.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Labels each such bar as a ground, and makes shapes of the holes in it.
void openBars(Page& page);

} // namespace cv::nick::layout
