// SPDX-License-Identifier: Apache-2.0
// Paints paper over the fingers that hold a page.
#pragma once

#include "photo/page_finder.hpp"

namespace cv::nick::photo {

/// `finger` is a convex shape around it on the flat page. The marks on the paper beside it stay.
void eraseFinger(InputOutputArray page, const Polygon& finger);

} // namespace cv::nick::photo
