// SPDX-License-Identifier: Apache-2.0
// A page's picture as the images of a PDF.
#pragma once

#include <optional>

#include "pdf/spool.hpp"

namespace cv::nick::pdf {

/// An image that fills the unit square.
struct Layer
{
    Object image;
    std::string setUp = {}; ///< the operators that go before it, such as the colour of a mask
};

/// From the bottom up. `style` is a PdfPicture, and the picture is 8-bit grey or BGR.
std::vector<Layer> layersOf(const Mat& picture, int style, const Spool& spool, QPDF& document);

/// The picture without loss, in 8 or 16 bits, if that takes no more than `maxBytes`. Black and white is left to
/// layersOf().
std::optional<Layer> exactLayerOf(const Mat& picture, uint64_t maxBytes, const Spool& spool, QPDF& document);

/// Whether readers of PDF can take this JPEG as it is. PDF/A has room for one colour profile, which is ours for RGB.
bool canEmbedJpeg(const std::string& bytes, bool pdfa);
Layer layerOfJpeg(const std::string& bytes, const Spool& spool, QPDF& document);

/// Gives the image an ICC profile, if that is one which fits it.
void setProfile(const Layer& layer, const std::string& profile, const Spool& spool);

} // namespace cv::nick::pdf
