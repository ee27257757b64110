// SPDX-License-Identifier: Apache-2.0
// Mat to Leptonica's images.
#pragma once

#include <memory>

#include <opencv2/core.hpp>

struct Pix;

namespace cv::nick {

struct PixDeleter
{
    void operator()(Pix* pix) const;
};
using OwnedPix = std::unique_ptr<Pix, PixDeleter>;

/// From 8-bit grey or BGR.
OwnedPix picturePix(const Mat& picture);

/// One bit for each pixel; values below 128 are ink.
OwnedPix binaryPix(const Mat1b& binary);

} // namespace cv::nick
