// SPDX-License-Identifier: Apache-2.0
// OCR's step for a photograph: the plane in which its page is flat, and what lies around that page.
#pragma once

#include "layout/page.hpp"

namespace cv::nick {

struct PhotographedPage
{
    layout::SharedMapping plane; ///< empty if the picture has neither an outline nor a bend
    std::vector<Rect> leftOut;   ///< what looks like text around the page
};

/// Unless the surroundings hold much text of their own, it replaces `page` with what `prepare` makes of the page alone.
PhotographedPage straightenPage(layout::Page& page, const std::function<layout::Page(const Mat&)>& prepare);

} // namespace cv::nick
