// SPDX-License-Identifier: Apache-2.0
// What is straight on a flat page: its lines of text, and the margins that they begin and end at.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::photo {

struct Guide
{
    enum Kind
    {
        BASELINE,
        MARGIN,
        DIRECTION ///< the direction of the text in a small patch
    };

    std::vector<Point2f> points; ///< in the source
    float weight = 0;
    float letterHeight = 0;
    Kind kind = BASELINE;
};

/// Of the page's free shapes, whose lines run roughly across `plane`.
std::vector<Guide> findGuides(const layout::Page& page, const layout::SharedMapping& plane);

} // namespace cv::nick::photo
