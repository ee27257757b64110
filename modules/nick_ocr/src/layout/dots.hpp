// SPDX-License-Identifier: Apache-2.0
// Ink that is made of dots.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Marks the dots of halftones and shading, and joins those of an impact printer into letters.
void classifyDots(Page& page);

/// Marks leader dots and dashed lines as rules.
void markLeaders(Page& page, const Mapping& mapping);

} // namespace cv::nick::layout
