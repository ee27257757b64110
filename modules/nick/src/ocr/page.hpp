// SPDX-License-Identifier: Apache-2.0
// A page as the recogniser gets it, and the way back to the caller's image.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

struct Page
{
    Mat picture;                       ///< what is read: 8-bit grey, or BGR if it is passed through
    Mat1b binary;                      ///< where the lines are found; empty to leave that to Tesseract
    Matx33d toSource = Matx33d::eye(); ///< between coordinates in which a pixel's corner is whole
    int letterHeight = 0;
    bool mayHaveLightText = false;

    /// The page under a homography, on a canvas that holds all of it and a white margin.
    Page warped(const Matx33d& transform, int margin) const;
    /// The part in `box`; or all of it, if that is empty.
    Page cropped(const Rect& box) const;
    /// The page after this many clockwise quarter turns.
    Page turned(int quarters) const;

    /// The smallest box in an image of the size `source` that holds `box`.
    Rect boxInSource(const Rect& box, Size source) const;
    /// Degrees by which the middle of the page is turned clockwise in the caller's image.
    float angleInSource() const;
};

} // namespace cv::nick
