// SPDX-License-Identifier: Apache-2.0
// opencl/page_types.cl as C++. It holds no function, so vector code can include it too.
#pragma once

namespace cv::nick::rules {

#include "opencl/page_types.cl"

} // namespace cv::nick::rules
