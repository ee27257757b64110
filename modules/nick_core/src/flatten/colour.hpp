// SPDX-License-Identifier: Apache-2.0
// Telling paper in other light from ink in other colours.
#pragma once

#include "flatten/plan.hpp"

namespace cv::nick {

/// Divides a page of 8-bit BGR by the colour of its paper.
Mat3b flattenInColour(const Mat3b& page, const CleanOptions& options);

} // namespace cv::nick
