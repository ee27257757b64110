// SPDX-License-Identifier: Apache-2.0
// The grey page that flatten and binarize work on.
#pragma once

#include "device/page_launcher.hpp"

namespace cv::nick {

/** Converts 8-bit BGR or BGRA so that a pixel that differs from its background mainly in colour keeps that contrast.
The background's colour is sampled every `pitch` pixels. */
Mat1b greyWithColour(const Mat& page, int pitch);
UMat greyWithColour(PageLauncher& launcher, const UMat& page, int pitch);

/// Averages squares of this many pixels each way.
UMat reduce(PageLauncher& launcher, const UMat& grey, int reduction);

} // namespace cv::nick
