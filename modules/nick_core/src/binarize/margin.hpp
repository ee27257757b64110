// SPDX-License-Identifier: Apache-2.0
// Ink is judged by the paper around it. The crop of a word or a line has hardly any, so it is given a margin.
#pragma once

#include <functional>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Keeps its memory between crops.
class Margin
{
public:
    using Filter = std::function<void(InputArray, OutputArray)>;

    /// Calls `filter`, for a crop with a margin that `dst` does not get. Returns the margin's width, which may be 0.
    int apply(InputArray src, OutputArray dst, const Filter& filter);

private:
    Mat page_, result_;
};

} // namespace cv::nick
