// SPDX-License-Identifier: Apache-2.0
#include "pdf/page_move.hpp"

namespace cv::nick::pdf {
namespace {

Point2d middleOf(const Rect2d& box)
{
    return (box.tl() + box.br()) / 2;
}

/// An even grid over the box, from its middle.
std::vector<Point2d> offsetsIn(const Rect2d& box)
{
    constexpr int REACH = 2;
    std::vector<Point2d> offsets;
    for (int y = -REACH; y <= REACH; y++)
    {
        for (int x = -REACH; x <= REACH; x++)
            offsets.push_back(Point2d(x * std::max(box.width, 1.0), y * std::max(box.height, 1.0)) / (2 * REACH));
    }
    return offsets;
}

Matx33d taking(Point2d from, Point2d to, Point2d across, Point2d up)
{
    return Matx33d(across.x, up.x, to.x, across.y, up.y, to.y, 0, 0, 1) * scaling(1, 1, -from.x, -from.y);
}

} // namespace

PageMove::PageMove(const PageGeometry& before, const PageWarp& warp) : warp_(warp), after_(before)
{
    if (warp.empty())
        return;
    Size2d growth(1.0 * warp.size().width / warp.source.width, 1.0 * warp.size().height / warp.source.height);
    if (!warp.inches.empty())
        growth = {warp.inches.width / before.inches.width, warp.inches.height / before.inches.height};
    after_.inches = {before.inches.width * growth.width, before.inches.height * growth.height};
    if (before.rotation % 180 != 0)
        std::swap(growth.width, growth.height);
    const Point2d half = Point2d(before.box.width * growth.width, before.box.height * growth.height) / 2;
    after_.box = {middleOf(before.box) - half, middleOf(before.box) + half};
    toSource_ = before.fromPicture(warp.source).inv();
    fromFlat_ = after_.fromPicture(warp.size());
}

Point2d PageMove::operator()(Point2d point) const
{
    return transformed(fromFlat_, warp_.fromSource(transformed(toSource_, point)));
}

/// By least squares, in which the axes of an even grid do not affect each other.
Matx33d PageMove::over(const Rect2d& box) const
{
    const std::vector<Point2d> offsets = offsetsIn(box);
    Point2d sum, across, up, squares;
    for (const Point2d& offset : offsets)
    {
        const Point2d moved = (*this)(middleOf(box) + offset);
        sum += moved;
        across += moved * offset.x;
        up += moved * offset.y;
        squares += Point2d(offset.x * offset.x, offset.y * offset.y);
    }
    return taking(middleOf(box), sum / static_cast<double>(offsets.size()), across / squares.x, up / squares.y);
}

Matx33d PageMove::uprightOver(const Rect2d& box) const
{
    const Matx33d exact = over(box);
    const double scale = std::sqrt(std::abs(determinant(exact)));
    const Point2d across = std::abs(exact(0, 0)) >= std::abs(exact(1, 0))
                               ? Point2d(std::copysign(scale, exact(0, 0)), 0)
                               : Point2d(0, std::copysign(scale, exact(1, 0)));
    return taking(middleOf(box), transformed(exact, middleOf(box)), across, {-across.y, across.x});
}

double PageMove::errorOver(const Rect2d& box, const Matx33d& matrix) const
{
    double most = 0;
    for (const Point2d& offset : offsetsIn(box))
        most = std::max(most, norm((*this)(middleOf(box) + offset) - transformed(matrix, middleOf(box) + offset)));
    return most;
}

bool PageMove::owns(const Rect2d& box) const
{
    return warp_.owns(transformed(toSource_, middleOf(box)));
}

} // namespace cv::nick::pdf
