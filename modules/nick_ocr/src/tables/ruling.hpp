// SPDX-License-Identifier: Apache-2.0
// Rules, frames and the boxes of forms.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// In the plane of the page's text.
struct Ruling
{
    std::vector<Box> across, down;

    /// The same in the plane that layout::rotated() gives for these degrees, a multiple of 90.
    Ruling rotated(int degrees) const;
};

/// Takes the straight lines out of the free shapes. The letters that touched them become shapes of their own.
Ruling findRuling(Page& page, const Mapping& mapping);

} // namespace cv::nick::layout
