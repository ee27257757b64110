// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/nick/input.hpp>

namespace cli {

/// PageReader::create(), and for a PDF a reader that runs Poppler's programs.
cv::Ptr<cv::nick::PageReader> openPages(const std::string& path, double maxPixels);

} // namespace cli
