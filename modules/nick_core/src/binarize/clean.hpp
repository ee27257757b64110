// SPDX-License-Identifier: Apache-2.0
// The pipeline behind binarize and flatten.
#pragma once

#include "binarize/kept_survey.hpp"
#include "opencv2/nick/stages.hpp"

namespace cv::nick {

/** Gives the flattened page, the black-and-white page, or both; the other is noArray(). They are both Mat or both UMat.
The arguments have been checked. A page of only 0 and 255 has its polarity found only if it is flattened.
A `kept` survey is used if the page has not changed, and no cells are returned; otherwise it is renewed. */
PageCells clean(InputArray src, OutputArray flat, OutputArray binary, const CleanOptions& options,
                KeptSurvey* kept = nullptr);

} // namespace cv::nick
