// SPDX-License-Identifier: Apache-2.0
// A pale rule reaches the black-and-white page in pieces, so its course is followed in the source.
#pragma once

#include "tables/ruling.hpp"

namespace cv::nick::layout {

/// Lengthens each rule as far as the source shows it, and labels the pieces of it that lie there.
Ruling completed(const Ruling& ruling, Page& page, const Mapping& plane);

} // namespace cv::nick::layout
