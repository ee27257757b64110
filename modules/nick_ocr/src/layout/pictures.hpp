// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// The boxes, in the source, of photographs, halftones and drawings. The text has to be marked as such.
std::vector<Rect> findPictures(const Page& page);

} // namespace cv::nick::layout
