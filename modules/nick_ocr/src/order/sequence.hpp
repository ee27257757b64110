// SPDX-License-Identifier: Apache-2.0
// Finds the order of a page's blocks that agrees best with what the order network says of each pair.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::layout {

/// For each pair, the log-odds that the block of the column comes after that of the row, and right after it.
struct Precedence
{
    Mat1f later, next;
};

std::vector<int> sequenceOf(const Precedence& precedence);

} // namespace cv::nick::layout
