// SPDX-License-Identifier: Apache-2.0
// Small type that is shifted off the baseline: footnote marks, exponents, ordinals, subscripts and fractions. The
// engines take it for quotation marks and commas, so a network finds and reads it, and their strips leave it out.
#pragma once

#include "layout/strip.hpp"

namespace cv::nick::layout {

/// Those of the line that can be read, from left to right. The `style` is Tesseract's. Shapes in the columns of
/// the `hints` are looked at whatever their size.
std::vector<Shift> findShifts(const Page& page, Line line, StripStyle style, const std::vector<Box>& hints = {});

} // namespace cv::nick::layout
