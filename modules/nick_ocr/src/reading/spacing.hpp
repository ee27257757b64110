// SPDX-License-Identifier: Apache-2.0
// The spaces of text in a fixed-width font.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

/// The width of one character, in the passage's plane; 0 if it has no words.
float pitchOf(const Passage& passage);

/// The words, with a space for each pitch between them.
std::string spacedOut(const std::vector<TextBox>& words, const layout::Mapping& plane, float pitch);

} // namespace cv::nick
