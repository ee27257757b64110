// SPDX-License-Identifier: Apache-2.0
// A page as its file stores it, and the steps from there to what PageReader promises.
#pragma once

#include <climits>
#include <cstdint>

#include "opencv2/nick/editing.hpp"

namespace cv::nick {

struct Placement
{
    Size2d dpi;          ///< along the stored rows and columns; empty if not stated
    int orientation = 1; ///< as in EXIF
};

struct StoredPage
{
    explicit StoredPage(Mat pixels_ = {}, const Placement& placement_ = {})
        : pixels(std::move(pixels_)), placement(placement_)
    {}

    Mat pixels; ///< grey, grey and alpha, BGR or BGRA; of any depth
    Placement placement;
    bool premultiplied = false;
    std::string profile; ///< ICC
    std::string warning; ///< what is off in the file, though the page could be read
};

struct ReadRequest
{
    double maxPixels = 1e9;
    bool keepColor = false; ///< if not, a decoder may skip the colours
    int maxSide = INT_MAX;
    int part = PART_ALL;

    /// The size, unless it is empty or above a limit.
    Size checkedSize(uint64_t width, uint64_t height) const;
};

/** From densities without a unit, which tell only the shape of a pixel. Fax programs store dots per inch that way;
smaller numbers are scaled to make the greater 300. Empty if they are equal. */
Size2d dpiFromAspect(double across, double down);

/// Dots per metre as dots per inch. Whole dots per metre cannot express 300 dpi, so what is that near is rounded.
Size2d dpiFromMetres(double across, double down);

/// From 8 or 16 bits of cyan, magenta, yellow and black, where 0 is full ink. No output could keep their ICC
/// `profile`, so it is applied, in a build that has Little CMS for PDFs.
Mat bgrFromInvertedCmyk(const Mat& inks, const std::string& profile);

/// Scanners put 10, 12 or 14 bits into the low end of 16 without saying so, and programs widen 8 bits to 16.
/// This brings such pixels of CV_16U to the full range, or back to 8 bits.
void fitDepth(Mat& pixels);

/// Makes the pixels opaque, upright, 8-bit or 16-bit, and grey unless `keepColor`. Returns their resolution.
Size2f normalizePage(StoredPage& page, bool keepColor);

} // namespace cv::nick
