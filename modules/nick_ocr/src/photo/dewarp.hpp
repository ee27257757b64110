// SPDX-License-Identifier: Apache-2.0
// Finds the plane in which a photographed page is flat, from its outline and its text.
//
// 1. The corners give the perspective. The aspect ratio of the paper follows from the focal length at which its sides
//    meet at right angles. If the picture does not determine the focal length, a typical phone lens is assumed, and the
//    page is taken to be A4 or Letter if one of them nearly fits.
// 2. Curved edges tell how the paper is bent, and so the true width of what the camera saw at a slant, as near the
//    gutter of a book. Without an outline, the lines of text tell that.
// 3. If that does not explain the edges, a smooth mesh makes them, the text lines and the margins straight.
#pragma once

#include <optional>

#include "layout/page.hpp"
#include "photo/paper.hpp"

namespace cv::nick::photo {

/// Without a look at the text, if all four edges are in sight, and the paper is flat or only rolled.
std::optional<FlatPage> flattenByEdges(const Outline& outline);

/// From the free shapes of `page`. Without an outline, the flat page holds the whole picture.
FlatPage dewarp(const layout::Page& page, const std::optional<Outline>& outline);

} // namespace cv::nick::photo
