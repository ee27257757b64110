// SPDX-License-Identifier: Apache-2.0
// The camera that sees a rectangle as a given quad, which tells the rectangle's true proportions.
#pragma once

#include "photo/scene.hpp"

namespace cv::nick::photo {

/// The plane through a page's corners, in which the page runs from the origin to `size`.
struct PagePlane
{
    Matx33d fromSource;
    Size2f size;
    Point3f camera; ///< over that plane
};

/// That of a phone's main lens, in pixels.
double usualFocalLength(const Rect2f& frame);

/// From the unit square.
Matx33d fromSquareTo(const Quad& corners);

/// The page's top side, its left side and its first corner, in the camera's space and at some scale.
std::array<Vec3d, 3> inSpace(const Matx33d& fromSquare, const Rect2f& frame, double focalLength);

/// At a scale that keeps the detail of the page's nearest side. The corners of a bent page are no exact rectangle.
PagePlane planeThrough(const Quad& corners, const Rect2f& frame, bool isExact);

/// Turns one side, which is only where the frame cuts the page, so that the quad shows a rectangle. It only grows.
Quad withSideSquared(const Quad& corners, int side, Size frame);

/// For a page whose corners are out of sight. It holds the whole frame.
PagePlane planeOfFrame(const Matx33d& fromSource, Size frame);

} // namespace cv::nick::photo
