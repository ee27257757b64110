// SPDX-License-Identifier: Apache-2.0
// Paper that is bent about one axis, as a book's page or a folded letter is, and the camera that sees it.
#pragma once

#include <array>

#include "layout/mapping.hpp"

namespace cv::nick::photo {

/** In its space, x runs along the bend, y from 0 to 1 across it, and z away from the camera. Its plane counts along the
paper, in the same units. Beyond its ends, the paper goes on level. */
class Roll final : public layout::Mapping
{
public:
    static constexpr int SLICES = 24; ///< flat strips, of which the paper consists

    /// How it departs from flat paper through its corners. The zoom and the length are logarithms, and each slice has a
    /// slope in radians.
    enum Unknown
    {
        TURN = 0,
        SHIFT = 3,
        ZOOM = 6,
        LENGTH,
        SLOPES,
        UNKNOWNS = SLOPES + SLICES
    };
    using Unknowns = Vec<double, UNKNOWNS>;

    /// `fromSquare` leads from the unit square to the corners.
    Roll(const Matx33d& fromSquare, const Rect2f& frame, const Unknowns& x);

    Point2f toSource(Point2f point) const override;
    Point2f fromSource(Point2f point) const override;

    double length() const { return length_; }
    /// The pixels from a side to a point of the picture. The sides count from that at y = 0 to that at x = 0.
    double missOf(Point2f point, int side) const;

private:
    Vec3d rayOf(Point2d point) const;
    /// The place along the paper, and the multiple of the ray that reaches it.
    std::pair<double, double> hitBy(const Vec3d& ray) const;

    Point2d middle_;
    double focalLength_, length_, cameraY_;
    Matx33d rotation_;
    std::array<Point2d, SLICES + 3> profile_; ///< x and z from the camera
    std::array<double, SLICES + 3> sights_;   ///< x over z of each, which only grows
};

} // namespace cv::nick::photo
