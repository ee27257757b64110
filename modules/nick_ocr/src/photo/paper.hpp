// SPDX-License-Identifier: Apache-2.0
// The shape of a sheet in space, as far as its outline tells it.
#pragma once

#include "layout/mapping.hpp"
#include "photo/outline.hpp"

namespace cv::nick::photo {

struct FlatPage
{
    layout::SharedMapping mapping; ///< empty if the picture is flat and level as it is
    Size2f size;                   ///< the page runs from the origin to here
    bool isBent = false;
};

struct Paper
{
    FlatPage flat;
    bool fitsEdges; ///< no more than noise parts its edges from those of the outline
};

/// It is flat, unless a Roll explains the edges clearly better. No side of the outline may be the frame.
Paper paperWithin(const Outline& outline);

} // namespace cv::nick::photo
