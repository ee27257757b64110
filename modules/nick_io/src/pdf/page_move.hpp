// SPDX-License-Identifier: Apache-2.0
// Where the things on a page go when its picture is straightened. All places are in the page's units.
#pragma once

#include "opencv2/nick/stages.hpp"
#include "pdf/geometry.hpp"

namespace cv::nick::pdf {

class PageMove
{
public:
    /// With an empty warp, only after() may be called.
    PageMove(const PageGeometry& before, const PageWarp& warp);

    /// The straight picture keeps the centre of the old one, and its resolution unless the warp has a size.
    const PageGeometry& after() const { return after_; }

    Point2d operator()(Point2d point) const;
    /// The affine transform that fits best in this box.
    Matx33d over(const Rect2d& box) const;
    /// One that takes the box to the same place, but turns it only by quarters and does not distort it.
    Matx33d uprightOver(const Rect2d& box) const;
    /// How far `matrix` is off in the box, at most.
    double errorOver(const Rect2d& box, const Matx33d& matrix) const;
    /// False for what belongs to another page of the same picture.
    bool owns(const Rect2d& box) const;

private:
    const PageWarp& warp_;
    PageGeometry after_;
    Matx33d toSource_, fromFlat_;
};

} // namespace cv::nick::pdf
