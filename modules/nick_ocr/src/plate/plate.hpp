// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

/// Reads one row of Latin capitals and digits from 8-bit grey or BGR. The result has no words if there is no such row.
OCRResult readPlate(const Mat& picture, const std::string& whitelist);

} // namespace cv::nick
