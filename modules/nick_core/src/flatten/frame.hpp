// SPDX-License-Identifier: Apache-2.0
// The plain border that a scanner or an editor has put around a page.
#pragma once

#include "flatten/polarity.hpp"

namespace cv::nick {

/// The cells inside the frame, or all of them if there is none. A page's own empty margins are no frame.
Rect insideFrame(const Greys& greys);

} // namespace cv::nick
