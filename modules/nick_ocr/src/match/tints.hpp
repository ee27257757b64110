// SPDX-License-Identifier: Apache-2.0
// Broad marks, such as a watermark or a highlighter's stroke. A map of ink takes them for the paper.
#pragma once

#include "match/ink_map.hpp"
#include "match/registration.hpp"

namespace cv::nick::match {

/// How much of the light the paper itself lacks against the paper around it, from 0 to 255, at half the size.
Mat1b tintsOf(const Mat1b& grey);

/// The marks that only one of the two has, in the fixed map. A shadow has a soft edge, or comes in from the side.
std::vector<Rect2f> tintChanges(const Detail& moving, const Detail& fixed, const Registration& registration);

} // namespace cv::nick::match
