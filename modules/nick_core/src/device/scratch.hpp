// SPDX-License-Identifier: Apache-2.0
// Device buffers that are kept between calls, since allocating one can take a GPU longer than a kernel does.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/** A continuous 8-bit image in device memory, with any content, for use on the current queue. Its buffer is handed out
again once no UMat refers to it. Throws if the device has no room. */
UMat deviceScratch(Size size, int type);

/// Frees the buffers that are not in use, and keeps none of the others.
void releaseDeviceScratch();

} // namespace cv::nick
