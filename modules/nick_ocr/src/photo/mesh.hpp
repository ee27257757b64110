// SPDX-License-Identifier: Apache-2.0
// The mapping of a bent page: a homography, and then a smooth shift of each point.
#pragma once

#include "layout/mapping.hpp"
#include "photo/field.hpp"

namespace cv::nick::photo {

class Mesh final : public layout::Mapping
{
public:
    /// The fields have the same nodes, which lie in the `plane`.
    Mesh(layout::SharedMapping plane, Field across, Field down)
        : plane_(std::move(plane)), across_(std::move(across)), down_(std::move(down))
    {}

    Point2f fromSource(Point2f point) const override { return shifted(plane_->fromSource(point)); }
    Point2f toSource(Point2f point) const override { return plane_->toSource(unshifted(point)); }

    /// Whether it folds over or pinches somewhere, which no page does.
    bool isFolded() const;

    /** Widens the parts of a page of this `size` that the camera saw at a slant, such as those near a book's gutter.
    Returns the new size. */
    Size2f unroll(Size2f size, Point3f camera);

private:
    Point2f shifted(Point2f point) const { return point + Point2f(across_.at(point), down_.at(point)); }
    Point2f unshifted(Point2f point) const;
    std::vector<float> arcLengths(Size2f size, Point3f camera, bool isAcross) const;

    layout::SharedMapping plane_;
    Field across_, down_;
};

} // namespace cv::nick::photo
