// SPDX-License-Identifier: Apache-2.0
// The pictures of a line that each engine reads best. `rows` is their height in pixels.
#pragma once

#include "layout/strip.hpp"

namespace cv::nick {

layout::StripStyle tesseractStyle(const layout::Line& line, const layout::Page& page, int rows);
layout::StripStyle networkStyle(const layout::Line& line, const layout::Page& page, int rows);

/// These are for words that read badly in the `usual` style.
std::vector<layout::StripStyle> otherTesseractStyles(const layout::StripStyle& usual, const layout::Line& line,
                                                     const layout::Page& page);
layout::StripStyle otherNetworkStyle(layout::StripStyle usual);

} // namespace cv::nick
