// SPDX-License-Identifier: Apache-2.0
// The direction of lines of text, from a sample of their ink.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Degrees from -45 to 45 by which the lines are turned clockwise from running either across or down.
double findSkew(const std::vector<Point2f>& ink, float letterSize);

/** Follows `plane` with what levels the page's lines: a rotation of at most 45 degrees, and a change of perspective
where they fan out. It is `plane` itself if they are level already. */
Matx33d deskewed(const Page& page, Matx33d plane, bool mayRunDown);

} // namespace cv::nick::layout
