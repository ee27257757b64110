// SPDX-License-Identifier: Apache-2.0
// The pipeline behind flatten.
//
// Every threshold is relative to the ink contrast of the page, and every length to its stroke width.
// 1. Survey. About 64 sampled rows and 64 columns give the stroke width and the sharpness of the edges. If the sharpest
//    edges are wider than 3.7 pixels, the page is downscaled by an integer factor. Colour is converted to grey so that
//    a pixel that differs from its background mainly in colour keeps that contrast. The page is then smoothed, and
//    statistics are collected in square cells of about two stroke widths.
// 2. Paper. This phase estimates the background from the cells. It excludes any frame, and decides for each region
//    whether the text is dark or light. Only thin marks count in that decision, so a step such as the edge of a frame
//    does not affect it. It separates pictures, solid ink and tints from stains. The background is a morphological
//    closing of the page, raised where strokes are too wide for the closing to fill. The page is divided by it.
#pragma once

#include "flatten/plan.hpp"
#include "opencv2/nick/stages.hpp"

namespace cv::nick {

/// Flattens a page. The arguments have been checked.
PageCells clean(InputArray src, OutputArray dst, const CleanOptions& options);

} // namespace cv::nick
