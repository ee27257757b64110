// SPDX-License-Identifier: Apache-2.0
// What flatten and cleanPage decide about a page from its cells, before they look for ink in the pixels.
#pragma once

#include <array>

#include "flatten/survey.hpp"

namespace cv::nick {

/// What the caller asks for.
struct CleanOptions
{
    double strokeWidth = 0;
    int polarity = 0;
    /// The black-and-white page serves to find the lines of text. It then keeps fewer specks, and pictures are not
    /// dithered, since the dots would pass for small print.
    bool forLayout = false;
};

/// The grids have a byte for each cell. Their greys are inverted where the text is light.
struct Plan
{
    Mat1b flags;
    Mat1b minPaper; ///< lifts the paper where the closing cannot bridge the ink
    Mat1b minLight; ///< keeps the division from amplifying what is in dark margins; never 0
    Mat1b midtone;  ///< a quarter of the contrast from which a pixel looks like ink
    /// The least gradients of an edge, and of a strong one, which votes for its blob; see gradient_threshold().
    Mat1b weak, strong;
    rules::Thresholds thresholds{};
    bool blackAndWhite = false; ///< the page holds only 0 and 255, so it needs no labelling
    int polarities = 0;         ///< those flags that any cell has
    bool hasFrame = false, hasPictures = false;

    static constexpr int GRIDS = 6;
    std::array<Mat1b, GRIDS> grids() const { return {flags, minPaper, minLight, midtone, weak, strong}; }
};

Plan makePlan(const Cells& cells, const Scale& scale, const CleanOptions& options);

} // namespace cv::nick
