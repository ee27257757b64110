// SPDX-License-Identifier: Apache-2.0
// The phases on the CPU, each over rings of rows. Images that they return have the margins of rings.hpp.
#pragma once

#include "flatten/plan.hpp"
#include "flatten/rings.hpp"

namespace cv::nick::cpu {

// cpu_survey.cpp. A `page` is 8-bit grey, BGR or BGRA.
Lines sampleLines(const Mat& page);
Mat1b reduce(const Mat1b& grey, int reduction);
Mat1b smooth(const Mat1b& grey, const rules::Smoothing& weights);
Cells measureCells(const Mat1b& grey, const Mat1b& smooth, int cell);

// cpu_paper.cpp
/// Computes the paper row by row as it divides. `grey` and `dst` have the page's own size.
void flatten(const Mat1b& grey, const Mat1b& smooth, const Plan& plan, const Scale& scale, Mat1b dst);

/// The caller's image has no margins, so its rows are copied.
inline Ring<uchar> ringOf(const Mat1b& image, int count)
{
    return {image.size(), count, [image](int y, uchar* row) { std::memcpy(row, image[y], image.cols); }};
}

} // namespace cv::nick::cpu
