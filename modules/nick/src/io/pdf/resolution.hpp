// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "io/pdf/content.hpp"

namespace cv::nick::pdf {

/// The size in pixels at which a page shows its finest content. For a scan, that is the scan's own.
Size2d pixelsFor(const Content& content);

} // namespace cv::nick::pdf
