// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cstdint>

namespace cv::nick {

/// The coordinates of Tesseract and of OpenCV's warps are shorts.
constexpr int MAX_OCR_SIDE = INT16_MAX - 1;

} // namespace cv::nick
