// SPDX-License-Identifier: Apache-2.0
// The network that finds lines of text, by differentiable binarization (Liao, Wan, Yao, Chen and Bai, 2020).
#pragma once

#include "engines/neural/runtime.hpp"
#include "engines/progress_monitor.hpp"

namespace cv::nick {

/// The lines in `picture`, with some margin. The network sees it resized by `scale`, in tiles if it is large.
std::vector<RotatedRect> detectLines(const OnnxModel& model, const Mat& picture, double scale,
                                     ProgressMonitor& monitor);

} // namespace cv::nick
