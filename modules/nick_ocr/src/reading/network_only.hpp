// SPDX-License-Identifier: Apache-2.0
// Reading with a network alone, from the source and without the module's layout.
#pragma once

#include "engines/engine.hpp"

namespace cv::nick {

/// `mode` is an OCRMode other than that for plates. A page is read row by row.
OCRResult readWithNetworkAlone(const Mat& picture, int mode, Network& network, ProgressMonitor& monitor);

} // namespace cv::nick
