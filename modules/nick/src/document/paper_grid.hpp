// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "document/stages.hpp"

namespace cv::nick {

/// Finds solid ink and dark margins in `paper`, which has one sample of the closing for each cell of `cell` pixels.
PaperGrid correctPaper(const Mat1b& paper, int cell);

} // namespace cv::nick
