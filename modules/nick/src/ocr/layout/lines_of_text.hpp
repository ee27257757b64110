// SPDX-License-Identifier: Apache-2.0
// How the letters of a black-and-white page, which have the given height, line up.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/// Whether columns of running text stand side by side. The narrower ones of a receipt or a table do not count.
bool hasColumns(const Mat1b& binary, int height);

/// Up to `count` stretches of level lines of text, longest first.
std::vector<Rect> findLineSamples(const Mat1b& binary, int height, size_t count);

} // namespace cv::nick
