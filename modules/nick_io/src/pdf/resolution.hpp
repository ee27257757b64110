// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/views.hpp"
#include "read/stored_page.hpp"

namespace cv::nick::pdf {

/// The size in pixels at which a view of a page shows its finest content. For a scan, that is the scan's own.
Size2d pixelsFor(const Content& content, const View& view);

/// Throws unless the request allows so many.
Size checkedSize(Size2d pixels, const ReadRequest& request);

} // namespace cv::nick::pdf
