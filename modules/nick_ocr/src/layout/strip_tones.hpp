// SPDX-License-Identifier: Apache-2.0
// The steps that make dark text on white paper of the picture of a line.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::layout {

/// The grey in which the `ink` is darkest against the `paper`, whatever their colours are.
Mat1b darkOnLight(const Mat& colours, const Mat1b& ink, const Mat1b& paper);

/// Divides by the paper, which is what remains when the strokes are closed. `side` is wider than any stroke.
Mat1b evenlyLit(const Mat1b& grey, const Mat1b& ink, int side);

/// Whitens the straight lines that run through the whole strip, or far along it, and that were too pale to be ink.
void liftPaleRules(Mat1b& grey, const Mat1b& ink, int paper);

/// Makes the ink black and the paper white, also where the print fades along the line, and applies the gamma.
void stretchContrast(Mat1b& grey, const Mat1b& ink, int paper, float gamma);

} // namespace cv::nick::layout
