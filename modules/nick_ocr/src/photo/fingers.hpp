// SPDX-License-Identifier: Apache-2.0
// Paints paper over the fingers that hold a page.
#pragma once

#include "photo/page_finder.hpp"

namespace cv::nick::photo {

/// `finger` is a convex shape around it on the flat page. Strokes stay, and so does the paper with all that is on it.
void eraseFinger(InputOutputArray page, const Polygon& finger);

} // namespace cv::nick::photo
