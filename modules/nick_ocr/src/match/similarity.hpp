// SPDX-License-Identifier: Apache-2.0
// Tells two captures of one page from two pages that share a layout, such as one form filled in twice.
#pragma once

#include "match/fingerprint.hpp"

namespace cv::nick::match {

/// From 0 to 1. From SAME_PAGE on, they differ no more than their captures' quality explains.
double similarityOf(const Fingerprint& a, const Fingerprint& b);

constexpr double SAME_PAGE = 0.5;

} // namespace cv::nick::match
