// SPDX-License-Identifier: Apache-2.0
// What `nick compare --align` scores.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::batch {

/** Replaces two captures of a page with black-and-white pages of one size, which differ only where the page has
changed, and not at the edges of its strokes. Returns false, and leaves them, if they share no layout. */
bool reduceToChanges(Mat& page, Mat& reference);

} // namespace cv::nick::batch
