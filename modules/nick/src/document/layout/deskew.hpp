// SPDX-License-Identifier: Apache-2.0
// The direction of lines of text, from a sample of their ink.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::layout {

/// Degrees from -45 to 45 by which the lines are turned clockwise from running either across or down.
double findSkew(const std::vector<Point2f>& ink, float letterSize);

/** The homography that levels lines which run nearly across the `page`: a rotation, and a change of
perspective where the lines fan out. It is the identity if they are level already. */
Matx33d levelLines(const std::vector<Point2f>& ink, float letterSize, const Rect2f& page);

} // namespace cv::nick::layout
