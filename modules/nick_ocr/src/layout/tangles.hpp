// SPDX-License-Identifier: Apache-2.0
// Text that a signature, a scribble or a rule has joined into one shape. The tangle network tells the two apart.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Makes shapes of the letters under such strokes, and takes the strokes out of the page's picture. Returns their
/// boxes.
std::vector<Rect> untangle(Page& page, const Mapping& plane);

/// Gives the letters that have been cut from a rule what it hid of them, such as the foot of an E or a decimal point.
void restoreCutLetters(Page& page, const Mapping& plane);

} // namespace cv::nick::layout
