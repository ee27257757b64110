// SPDX-License-Identifier: Apache-2.0
// A page's ink in a form that depends little on how it was taken: flat, level, cropped, and of a set size and contrast.
#pragma once

#include "layout/mapping.hpp"

namespace cv::nick::match {

struct InkMap
{
    Mat1b ink;                     ///< 0 for paper, and about 200 for a stroke; empty for a blank page
    Mat1b unreliable;              ///< 255 at the paper's edge, which differs from capture to capture
    layout::SharedMapping mapping; ///< from the page to the map
    Mat1b detail = {};             ///< the same as `ink`, as finely as the page's letters need
};

/// From any type of image that a page may have.
InkMap mapInk(const Mat& page, bool withDetail = false);

} // namespace cv::nick::match
