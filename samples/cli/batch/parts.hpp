// SPDX-License-Identifier: Apache-2.0
// The straight pages that one picture gives.
#pragma once

#include <functional>

#include "batch/processor.hpp"

namespace cv::nick::batch {

/// One for each sheet, or two if it is split. `withShapes` gives the picture of a PDF's page that has to be bent.
std::vector<PageResult> straightenedParts(const PageResult& page, const PageSettings& settings,
                                          const std::function<Mat()>& withShapes);

/// Gives the page the white paper of `nick straighten`, unless it has that already.
void whiten(const Mat& picture, PageResult& page);

} // namespace cv::nick::batch
