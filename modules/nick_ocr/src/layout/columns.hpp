// SPDX-License-Identifier: Apache-2.0
// Which text is read down, and which across.
#pragma once

#include "layout/phrase.hpp"

namespace cv::nick::layout {

/** Divides the `chosen` phrases into parts that hold no columns of running text, in reading order. The columns of a
price list or a table stay together. */
std::vector<std::vector<int>> splitIntoColumns(const std::vector<Phrase>& phrases, std::vector<int> chosen);

} // namespace cv::nick::layout
