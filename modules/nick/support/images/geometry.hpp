// SPDX-License-Identifier: Apache-2.0
// Coordinates count from a pixel's corner, so that a box scales with its image.
#pragma once

#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5 // boundingRect and its kin have a module of their own there, which imgproc links
#include <opencv2/geometry.hpp>
#endif

namespace cv::nick {

inline Point2d centreOf(const Rect& box)
{
    return Point2d(box.tl() + box.br()) / 2;
}

inline Matx33d translation(Point2d offset)
{
    return {1, 0, offset.x, 0, 1, offset.y, 0, 0, 1};
}

/// The same transform for OpenCV's warps, which count from a pixel's centre.
inline Matx33d betweenCentres(const Matx33d& transform)
{
    return translation({-0.5, -0.5}) * transform * translation({0.5, 0.5});
}

} // namespace cv::nick
