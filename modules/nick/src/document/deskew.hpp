// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/** The homography that levels the lines of a black-and-white page: a rotation, and a change of perspective where the
lines fan out. It is the identity if they are level already. */
Matx33d levelLines(const Mat1b& binary, int letterHeight);

} // namespace cv::nick
