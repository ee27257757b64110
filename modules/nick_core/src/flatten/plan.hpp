// SPDX-License-Identifier: Apache-2.0
// What flatten decides about a page from its cells.
#pragma once

#include <array>

#include "flatten/survey.hpp"

namespace cv::nick {

/// What the caller asks for.
struct CleanOptions
{
    double strokeWidth = 0;
    int polarity = 0;
};

/// The grids have a byte for each cell. Their greys are inverted where the text is light.
struct Plan
{
    Mat1b flags;
    Mat1b minPaper;             ///< lifts the paper where the closing cannot bridge the ink
    Mat1b minLight;             ///< keeps the division from amplifying what is in dark margins; never 0
    bool blackAndWhite = false; ///< the page holds only 0 and 255
    int polarities = 0;         ///< those flags that any cell has
    bool hasFrame = false;

    static constexpr int GRIDS = 3;
    std::array<Mat1b, GRIDS> grids() const { return {flags, minPaper, minLight}; }
};

Plan makePlan(const Cells& cells, const Scale& scale, const CleanOptions& options);

} // namespace cv::nick
