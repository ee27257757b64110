// SPDX-License-Identifier: Apache-2.0
// The plain contrast of strokes to their ground. findMarks() may classify panels and pictures differently in each take
// of a page, whereas this involves no decision.
#pragma once

#include <array>

#include "layout/mapping.hpp"

namespace cv::nick::match {

constexpr int WIDEST_STROKE = 21;
constexpr int INK = 64; // the least level of a stroke, after the gain

/// As a share of the light, where 255 is all of it.
Mat1b contrastOf(const Mat1b& grey);

/// What brings the usual one of these `strokes`, which may have another resolution, to a set level.
double gainOf(const Mat1b& ink, Mat1b strokes);

struct Contrasts
{
    Mat1b first, second;
    Mat1b isLight; ///< 255 where they are those of light strokes, on a ground that is dark in both takes
};

/// For two takes that lie on each other, each times its gain.
Contrasts contrastsOf(const std::array<Mat1b, 2>& greys, const std::array<double, 2>& gains);

} // namespace cv::nick::match
