// SPDX-License-Identifier: Apache-2.0
// What a line takes from its words.
#pragma once

#include "opencv2/nick/result.hpp"

namespace cv::nick {

/// The mean of the words' confidences, weighted by their length; 0 without words.
float meanConfidence(const std::vector<TextBox>& words);

/// With a space between them, except in Chinese and Japanese.
std::string joinWords(const std::vector<TextBox>& words);

} // namespace cv::nick
