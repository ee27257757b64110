// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// What the reading has made of a shape.
enum class Claim
{
    NONE,
    WORD,
    UNREAD
};

/// The boxes, in the source, of photographs, halftones and drawings. There is a claim for each shape.
std::vector<Rect> findPictures(const Page& page, const std::vector<Claim>& claims);

} // namespace cv::nick::layout
