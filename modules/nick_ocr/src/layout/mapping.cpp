// SPDX-License-Identifier: Apache-2.0
#include "layout/mapping.hpp"

#include <cmath>

namespace cv::nick::layout {
namespace {

Point2f apply(const Matx33d& transform, Point2f point)
{
    const Vec3d mapped = transform * Vec3d(point.x, point.y, 1);
    return Point2d(mapped[0], mapped[1]) / mapped[2];
}

class Projective final : public Mapping
{
public:
    explicit Projective(const Matx33d& forward) : forward_(forward), inverse_(forward.inv()) {}

    Point2f toSource(Point2f point) const override { return apply(inverse_, point); }
    Point2f fromSource(Point2f point) const override { return apply(forward_, point); }

private:
    Matx33d forward_, inverse_;
};

class Chain final : public Mapping
{
public:
    Chain(SharedMapping first, SharedMapping then) : first_(std::move(first)), then_(std::move(then)) {}

    Point2f toSource(Point2f point) const override { return first_->toSource(then_->toSource(point)); }
    Point2f fromSource(Point2f point) const override { return then_->fromSource(first_->fromSource(point)); }

private:
    SharedMapping first_, then_;
};

template <class Map>
Box aroundCorners(const Box& box, const Map& map)
{
    PointBounds bounds;
    for (const Point2f& corner : {box.tl(), box.br(), Point2f(box.x, bottomOf(box)), Point2f(rightOf(box), box.y)})
        bounds.add(map(corner));
    return bounds.box();
}

} // namespace

Rect Mapping::boxInSource(const Box& box) const
{
    constexpr float SLACK = 0.01F; // rounding must not add a pixel
    const Box exact = aroundCorners(box, [this](Point2f point) { return toSource(point); });
    return {Point(cvFloor(exact.x + SLACK), cvFloor(exact.y + SLACK)),
            Point(cvCeil(rightOf(exact) - SLACK), cvCeil(bottomOf(exact) - SLACK))};
}

Box Mapping::boxFromSource(const Box& box) const
{
    return aroundCorners(box, [this](Point2f point) { return fromSource(point); });
}

Matx23f Mapping::linearAt(Point2f point) const
{
    constexpr float STEP = 16;
    const Point2f here = fromSource(point);
    const Point2f across = (fromSource(point + Point2f(STEP, 0)) - here) / STEP;
    const Point2f down = (fromSource(point + Point2f(0, STEP)) - here) / STEP;
    const Point2f origin = here - across * point.x - down * point.y;
    return {across.x, down.x, origin.x, across.y, down.y, origin.y};
}

float Mapping::angleInSource(Point2f from, Point2f to) const
{
    const Point2d along = toSource(to) - toSource(from);
    return static_cast<float>(std::atan2(along.y, along.x) * 180 / CV_PI);
}

SharedMapping homography(const Matx33d& fromSource)
{
    return std::make_shared<Projective>(fromSource);
}

SharedMapping identityMapping()
{
    return homography(Matx33d::eye());
}

SharedMapping followedBy(SharedMapping first, const Matx33d& then)
{
    return std::make_shared<Chain>(std::move(first), homography(then));
}

SharedMapping precededBy(const Matx33d& first, SharedMapping then)
{
    return std::make_shared<Chain>(homography(first), std::move(then));
}

SharedMapping rotated(SharedMapping mapping, double degrees)
{
    return followedBy(std::move(mapping), rotation(degrees));
}

Matx33d rotation(double degrees)
{
    // Quarter turns are exact.
    const auto exact = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
    const double c = exact(std::cos(degrees * CV_PI / 180)), s = exact(std::sin(degrees * CV_PI / 180));
    return {c, s, 0, -s, c, 0, 0, 0, 1};
}

} // namespace cv::nick::layout
