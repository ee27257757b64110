// SPDX-License-Identifier: Apache-2.0
// The engines run short numbers together, since their training had few such rows. All figures of a typeface have one
// pitch, though, so the ink shows where a space is.
#pragma once

#include "layout/line.hpp"
#include "reading/vote.hpp"

namespace cv::nick {

/// Parts the words of this line wherever a space precedes one of their figures.
Words withNumbersParted(const Words& words, const layout::Line& line, const layout::Page& page);

} // namespace cv::nick
