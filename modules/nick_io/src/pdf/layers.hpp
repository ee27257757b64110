// SPDX-License-Identifier: Apache-2.0
// A page as sharp shapes of ink over a small picture of everything else, which is how copiers make small PDFs.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick {

struct InkLayer
{
    Mat1b shapes; ///< of the page's size; 0 where this ink is, and otherwise 255
    Vec3b colour;
};

struct Layers
{
    Mat background; ///< grey or BGR, without the ink, at about 100 dpi if the page is A4
    std::vector<InkLayer> inks;
};

/// From 8-bit grey or BGR.
Layers splitIntoLayers(const Mat& page);

} // namespace cv::nick
