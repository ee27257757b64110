// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/geometry.hpp"

namespace cv::nick::pdf {

/// A coarse map of the parts of a page that something lies on.
class Footprint
{
public:
    explicit Footprint(const Rect2d& page) : page_(page) {}

    void add(const Rect2d& box) { cells_(cellsOf(box)) = 1; }
    bool touches(const Rect2d& box) const { return !cellsOf(box).empty() && countNonZero(cells_(cellsOf(box))) > 0; }

private:
    static constexpr int CELLS = 256;

    Rect cellsOf(const Rect2d& box) const
    {
        const Rect2d part = box & page_;
        if (part.empty())
            return {};
        const Rect2d cells =
            transformed(scaling(page_.width / CELLS, page_.height / CELLS, page_.x, page_.y).inv(), part);
        return Rect(Point(cvFloor(cells.x), cvFloor(cells.y)), Point(cvCeil(cells.br().x), cvCeil(cells.br().y))) &
               Rect(0, 0, CELLS, CELLS);
    }

    Rect2d page_;
    Mat1b cells_ = Mat1b(CELLS, CELLS, uchar{0});
};

} // namespace cv::nick::pdf
