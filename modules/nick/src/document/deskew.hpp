// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/** The homography that levels the lines of a black-and-white page: a rotation, and a change of perspective where the
lines fan out. It is the identity if they are level already. */
Matx33d levelLines(const Mat1b& binary, int letterHeight);

inline Matx33d translation(Point2d offset)
{
    return {1, 0, offset.x, 0, 1, offset.y, 0, 0, 1};
}

} // namespace cv::nick
