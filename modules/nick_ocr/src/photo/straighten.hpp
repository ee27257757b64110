// SPDX-License-Identifier: Apache-2.0
// The geometry behind straighten(), for those who resample by themselves.
#pragma once

#include "photo/dewarp.hpp"
#include "photo/page_finder.hpp"

namespace cv::nick::photo {

/// Throws unless `photo` is of a type and size that can be straightened.
void checkPhoto(const char* function, const char* argument, InputArray photo);

/// The marks of the picture that lie within this mask.
layout::Page pageWithin(const Mat& picture, const Mat1b& marks, const PageCells& cells, const Mat1b& mask);

/// It holds the page's extras too. It looks at the text in a reduced picture, and only if the outline leaves doubt.
FlatPage findFlatPage(const Mat& photo, const std::optional<FoundPage>& page);

/// The usual colour of the paper, in the photograph's own type.
Scalar paperColourOf(const Mat& photo, const FlatPage& page);

} // namespace cv::nick::photo
