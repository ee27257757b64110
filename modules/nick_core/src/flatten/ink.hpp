// SPDX-License-Identifier: Apache-2.0
// Statistics of a page's ink, noise and clutter. Gradients and contrasts are divided by the light, as if it were even
// and full.
#pragma once

#include <array>

#include "flatten/survey.hpp"

namespace cv::nick {

/// What the cells show of the ink, whichever its polarity.
struct InkCells
{
    explicit InkCells(Size size);

    Mat1b paper;
    Mat1b contrast; ///< of the darkest pixel below the paper, in grey levels
    Mat1b solid;    ///< the same for solid ink; 0 elsewhere
    Mat1b light;    ///< what contrasts and gradients are divided by; never 0
};

struct Ink
{
    bool blank;                ///< the typical marks are the paper's grain
    double gradient, contrast; ///< of a typical cell of text
    double unevenness;         ///< the deviation of the text's contrast, over its mean
    double clutter;            ///< the steepest gradients beside the text, over the text's own
    double light;              ///< on the text
    double noise;              ///< the gradient that noise alone hardly reaches, in that light

    static constexpr int LIGHT_BAND = 16;
    /// The same in grey levels, not divided by the light, for each band of it. A camera's noise grows with the light.
    std::array<double, 256 / LIGHT_BAND> noiseByLight;

    Mat1b paleGradients; ///< encoded, in the cells of a second and paler ink; 0 elsewhere
    Mat1b contrasts;     ///< in the cells of either ink; 0 elsewhere
};

Ink measureInk(const InkCells& ink, const Cells& cells);

} // namespace cv::nick
