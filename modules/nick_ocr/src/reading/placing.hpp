// SPDX-License-Identifier: Apache-2.0
// An engine knows only roughly where its words are. The ink of the line says it exactly.
#pragma once

#include "layout/strip.hpp"
#include "reading/text_area.hpp"

namespace cv::nick {

/// Gives each word the box, in the source, of the ink between it and its neighbours.
Words placeWords(std::vector<TextBox> words, const layout::Strip& strip, bool isLatin);

} // namespace cv::nick
