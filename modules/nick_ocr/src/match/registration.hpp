// SPDX-License-Identifier: Apache-2.0
// Registers one capture of a page to another: first by their landmarks, and then by block matching, which corrects what
// is left of a bend.
#pragma once

#include <optional>

#include "match/fingerprint.hpp"
#include "photo/field.hpp"

namespace cv::nick::match {

/// The way from the fixed map to the moving one.
struct Registration
{
    Matx23f affine;
    photo::Field across, down; ///< shifts in the fixed map, before the affine transform

    Point2f toMoving(Point2f point) const
    {
        return affine * Vec3f(point.x + across.at(point), point.y + down.at(point), 1);
    }

    /// The moving map as it lies over this area of the fixed one, with 0 where it has no pixels.
    Mat1b warp(const Mat1b& moving, const Rect& area) const;
};

/// Nothing if they share no layout.
std::optional<Registration> registerPages(const Fingerprint& moving, const Fingerprint& fixed);

} // namespace cv::nick::match
