// SPDX-License-Identifier: Apache-2.0
// Broad marks, such as a watermark or a highlighter's stroke. A map of ink takes them for the paper.
#pragma once

#include "match/ink_map.hpp"
#include "match/registration.hpp"

namespace cv::nick::match {

/// From a page of about 2.5 megapixels.
Tints tintsOf(const Mat1b& grey);

/// The marks that only one of the two has, in the fixed map. A network tells them from shadows and stains.
std::vector<Rect2f> tintChanges(const Detail& moving, const Detail& fixed, const Registration& registration);

} // namespace cv::nick::match
