// SPDX-License-Identifier: Apache-2.0
// The pipeline behind flatten and cleanPage.
//
// flatten needs the first two phases. The last two find the marks that the OCR's layout is fitted to.
// Every threshold is relative to the ink contrast and the noise of the page, and every length to its stroke width.
// 1. Survey. About 64 sampled rows and 64 columns give the stroke width and the sharpness of the edges. If the sharpest
//    edges are wider than 3.7 pixels, the page is downscaled by an integer factor. Colour is converted to grey so that
//    a pixel that differs from its background mainly in colour keeps that contrast. The page is then smoothed, and
//    statistics are collected in square cells of about two stroke widths.
// 2. Paper. This phase estimates the background from the cells. It excludes any frame, and decides for each region
//    whether the text is dark or light. Only thin marks count in that decision, so a step such as the edge of a frame
//    does not affect it. It separates pictures, solid ink and tints from stains, and measures the ink, the noise and
//    the clutter between the lines. The background is a morphological closing of the page, raised where strokes are too
//    wide for the closing to fill. Dividing the page by the background gives the result of flatten.
// 3. Evidence. This phase classifies each pixel. Edges are the ridges of the gradient, as in the Canny detector.
//    Following Howe's Laplacian energy (ICDAR 2011), curvature is evidence for ink, and a boundary between ink and
//    paper has a cost unless it lies on an edge. Two rounds of belief propagation in overlapping tiles replace Howe's
//    graph cut. Thin strokes are thresholded at about half their contrast.
// 4. Label. A connected component is kept if enough of its contour is a strong edge. The requirement rises with the
//    clutter on the page, except for paler ink that is as sharp and even as the text. If the page was downscaled, the
//    contours are refined from the full-size pixels.
#pragma once

#include "flatten/plan.hpp"
#include "opencv2/nick/stages.hpp"

namespace cv::nick {

/** Gives the flattened page, the black-and-white page, or both; the other is noArray(). They are both Mat or both UMat.
The arguments have been checked. A page of only 0 and 255 has its polarity found only if it is flattened. */
PageCells clean(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options);

} // namespace cv::nick
