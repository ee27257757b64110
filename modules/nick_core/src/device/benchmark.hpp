// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <functional>

#include "device/profile.hpp"

namespace cv::nick {

/** Times `run(page, result)` on pages of growing size, for about a second at most, and fits the model. It must do
what runWorkload() does; other bytes than the CPU's, or an exception, become the model's problem. */
TimeModel benchmarkWorkload(int workload, const std::function<void(const Mat& page, Mat& result)>& run);

} // namespace cv::nick
