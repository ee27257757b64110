// SPDX-License-Identifier: Apache-2.0
// The fixed-point BT.601 weights of cvtColor. The module applies them itself because vendors' HALs round differently.
#pragma once

namespace cv::nick {

constexpr int GREY_SHIFT = 15;
constexpr int GREY_HALF = 1 << (GREY_SHIFT - 1);
constexpr int GREY_BLUE = 3735;
constexpr int GREY_GREEN = 19235;
constexpr int GREY_RED = 9798;

} // namespace cv::nick
