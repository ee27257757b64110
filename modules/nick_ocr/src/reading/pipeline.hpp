// SPDX-License-Identifier: Apache-2.0
// The way from the caller's image to the result.
#pragma once

#include "engines/engine.hpp"
#include "engines/progress_monitor.hpp"

namespace cv::nick {

/// The arguments have been checked.
OCRResult readImage(InputArray image, Size2f dpi, const OCRParams& params, const Engines& engines,
                    ProgressMonitor& monitor);

} // namespace cv::nick
