// SPDX-License-Identifier: Apache-2.0
// Resamples a page once, through any smooth mapping. The CPU and OpenCL give the same bytes.
#pragma once

#include <functional>

#include <opencv2/core.hpp>

namespace cv::nick::photo {

/** Makes `dst` a picture of this `size` and the source's type, with `fill` where the source has no pixels. `toSource`
counts from the pixels' corners. `host` is `src` in host memory. `dst` may be `src`. */
void resample(InputArray src, const Mat& host, OutputArray dst, Size size,
              const std::function<Point2f(Point2f)>& toSource, const Scalar& fill);

} // namespace cv::nick::photo
