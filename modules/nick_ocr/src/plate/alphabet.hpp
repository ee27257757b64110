// SPDX-License-Identifier: Apache-2.0
// Reads single glyphs of plates by their shape. Tesseract's models have learnt words and numbers, and take a 9 or a 5
// between letters for an S.
#pragma once

#include <map>

#include <opencv2/core.hpp>

namespace cv::nick {

/// For each capital and digit, from 0 to 1.
using Likeness = std::map<char, double>;

/// `ink` is one upright glyph, 1 on 0.
Likeness matchGlyph(const Mat1f& ink);

} // namespace cv::nick
