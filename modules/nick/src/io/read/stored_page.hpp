// SPDX-License-Identifier: Apache-2.0
// A page as its file stores it, and the steps from there to what PageReader promises.
#pragma once

#include <cstdint>

#include <opencv2/core.hpp>

namespace cv::nick {

struct Placement
{
    Size2d dpi;          ///< along the stored rows and columns; empty if not stated
    int orientation = 1; ///< as in EXIF
};

struct StoredPage
{
    Mat pixels; ///< grey, grey and alpha, BGR or BGRA; of any depth
    Placement placement;
    bool premultiplied = false;
};

struct ReadRequest
{
    double maxPixels;
    bool keepColor; ///< if not, a decoder may skip the colours

    /// The size, unless it is empty or above the limit.
    Size admit(uint64_t width, uint64_t height) const;
};

/// Dots per metre as dots per inch. Whole dots per metre cannot express 300 dpi, so what is that near is rounded.
Size2d dpiFromMetres(double across, double down);

/// From 8 or 16 bits of cyan, magenta, yellow and black, where 0 is full ink. Colour profiles are ignored.
Mat bgrFromInvertedCmyk(const Mat& inks);

/// Scanners put 10, 12 or 14 bits into the low end of 16 without saying so, and programs widen 8 bits to 16.
/// This brings such pixels of CV_16U to the full range, or back to 8 bits.
void fitDepth(Mat& pixels);

/// Makes the pixels opaque, upright, 8-bit or 16-bit, and grey unless `keepColor`. Returns their resolution.
Size2f present(StoredPage& page, bool keepColor);

} // namespace cv::nick
