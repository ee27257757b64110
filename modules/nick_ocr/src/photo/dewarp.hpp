// SPDX-License-Identifier: Apache-2.0
// Finds the plane in which a photographed page is flat, from its outline and its text.
//
// 1. The corners give the perspective. The aspect ratio of the paper follows from the focal length at which its sides
//    meet at right angles. If the picture does not determine the focal length, a typical phone lens is assumed, and the
//    page is taken to be A4 or Letter if one of them nearly fits.
// 2. If an edge is bent, a smooth mesh is fitted that makes the edges, the text lines and the margins straight. For a
//    page that is only rolled, two clear curves are enough.
// 3. Parts that the camera saw at a slant, such as those near the gutter of a book, are widened to their true size.
#pragma once

#include <optional>

#include "layout/page.hpp"
#include "photo/outline.hpp"

namespace cv::nick::photo {

struct FlatPage
{
    layout::SharedMapping mapping; ///< empty if the picture is flat and level as it is
    Size2f size;                   ///< the page runs from the origin to here
    bool isBent = false;
};

/** Without a look at the text, if all four edges are in sight and straight. If it `mayBeRolled`, two opposite ones may
be curved, as those of a book's page are. */
std::optional<FlatPage> flattenByEdges(const Outline& outline, Size frame, bool mayBeRolled);

/// From the free shapes of `page`. Without an outline, the flat page holds the whole picture.
FlatPage dewarp(const layout::Page& page, const std::optional<Outline>& outline);

} // namespace cv::nick::photo
