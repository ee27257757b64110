// SPDX-License-Identifier: Apache-2.0
// Where the files of the PP-OCRv6 models are.
#pragma once

#include <string>
#include <vector>

#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

/// The characters in the `inference.yml` of a recogniser. Throws std::runtime_error.
std::vector<std::string> readAlphabet(const std::string& path);

} // namespace cv::nick
