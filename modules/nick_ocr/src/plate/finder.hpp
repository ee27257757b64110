// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "engines/engine.hpp"

namespace cv::nick {

/// Finds and reads the plates in a crop or a photograph. Each is a line and a region; the text is the likeliest alone.
OCRResult findPlates(const Mat& picture, const std::string& whitelist, Network& network, ProgressMonitor& monitor);

} // namespace cv::nick
