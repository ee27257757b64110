// SPDX-License-Identifier: Apache-2.0
// Reading without the module's layout: the engine gets the page in one piece.
#pragma once

#include "engines/engine.hpp"
#include "engines/limits.hpp"
#include "engines/progress_monitor.hpp"
#include "layout/page.hpp"

namespace cv::nick {

/// Resamples the page once, into `plane`, which has to be a homography, and at the scale that suits its letters.
OCRResult readWholePage(const layout::Page& page, const layout::Mapping& plane, Size2f dpi, const OCRParams& params,
                        PageEngine& engine, ProgressMonitor& monitor);

/// Hands the picture on as it is.
OCRResult readUnprepared(const Mat& picture, Size2f dpi, int mode, PageEngine& engine, ProgressMonitor& monitor);

} // namespace cv::nick
