// SPDX-License-Identifier: Apache-2.0
// Text that a signature, a ring or a scribble has joined into one shape. The tangle network tells the two apart.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Makes shapes of the letters under such strokes, and takes the strokes out of the page's picture. Returns their
/// boxes.
std::vector<Rect> untangle(Page& page, const Mapping& plane);

} // namespace cv::nick::layout
