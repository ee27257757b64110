// SPDX-License-Identifier: Apache-2.0
// The way between the caller's picture and a plane in which some of its text is upright. In both, a pixel's corner has
// whole coordinates.
#pragma once

#include <memory>

#include "support/images/boxes.hpp"

namespace cv::nick::layout {

/// The layout asks only for points, so a mapping may bend.
class Mapping
{
public:
    virtual ~Mapping() = default;

    virtual Point2f toSource(Point2f point) const = 0;
    virtual Point2f fromSource(Point2f point) const = 0;

    /// The smallest box of whole pixels around the corners of `box`.
    Rect boxInSource(const Box& box) const;
    Box boxFromSource(const Box& box) const;
    /// The affine transform that is closest to fromSource() around this point of the source.
    Matx23f linearAt(Point2f point) const;
    /// Degrees by which the way from `from` to `to` is turned clockwise in the source.
    float angleInSource(Point2f from, Point2f to) const;
};

using SharedMapping = std::shared_ptr<const Mapping>;

SharedMapping identityMapping();
SharedMapping homography(const Matx33d& fromSource);
SharedMapping followedBy(SharedMapping first, const Matx33d& then);
SharedMapping precededBy(const Matx33d& first, SharedMapping then);

/// The plane in which text is upright that is turned clockwise by these degrees in the plane of `mapping`.
SharedMapping rotated(SharedMapping mapping, double degrees);

/// The transform that turns such text upright, about the origin.
Matx33d rotation(double degrees);

} // namespace cv::nick::layout
