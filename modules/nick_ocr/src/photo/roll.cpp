// SPDX-License-Identifier: Apache-2.0
#include "photo/roll.hpp"

#include "photo/camera.hpp"

namespace cv::nick::photo {

Roll::Roll(const Matx33d& fromSquare, const Rect2f& frame, const Unknowns& x)
    : middle_((frame.tl() + frame.br()) / 2), focalLength_(usualFocalLength(frame) * std::exp(x[ZOOM]))
{
    constexpr double GRAZING = 1.45; // radians from facing the camera; at a right angle, the paper would hide itself
    const auto [along, across, corner] = inSpace(fromSquare, frame, focalLength_);
    const Vec3d b = normalize(across), a = normalize(along - b * along.dot(b));
    const Vec3d c = a.cross(b).dot(corner) > 0 ? a.cross(b) : b.cross(a);
    const Matx33d axes(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]);
    const Matx33d skew(0, -x[TURN + 2], x[TURN + 1], x[TURN + 2], 0, -x[TURN], -x[TURN + 1], x[TURN], 0);
    const Matx33d turn = (Matx33d::eye() - 0.5 * skew).inv() * (Matx33d::eye() + 0.5 * skew); // by Cayley's formula
    rotation_ = turn * axes;
    length_ = norm(along) / norm(across) * std::exp(x[LENGTH]);
    // The paper turns about its middle, so that a turn hardly moves it in the picture.
    const Vec3d origin =
        rotation_ * (corner + (along + across) / 2) / norm(across) - Vec3d(length_, 1, 0) / 2 + Vec3d(&x[SHIFT]);
    cameraY_ = -origin[1];
    Point2d place(origin[0] - length_ / SLICES, origin[2]);
    for (int i = 0; i < SLICES + 3; i++)
    {
        profile_[i] = place;
        sights_[i] = place.x / place.y;
        const double facing = -std::atan(sights_[i]);
        const double slope =
            i == 0 || i > SLICES ? 0 : std::clamp(x[SLOPES + i - 1], facing - GRAZING, facing + GRAZING);
        place += Point2d(std::cos(slope), std::sin(slope)) * (length_ / SLICES);
    }
}

Point2f Roll::toSource(Point2f point) const
{
    const double slices = point.x / length_ * SLICES + 1;
    const int i = static_cast<int>(std::min(SLICES + 1.0, std::max(0.0, slices))); // this order also clamps NaN
    const Point2d place = profile_[i] + (profile_[i + 1] - profile_[i]) * (slices - i);
    const Vec3d ray = rotation_.t() * Vec3d(place.x, point.y - cameraY_, place.y);
    return middle_ + Point2d(ray[0], ray[1]) * (focalLength_ / ray[2]);
}

Point2f Roll::fromSource(Point2f point) const
{
    const Vec3d ray = rayOf(point);
    const auto [place, depth] = hitBy(ray);
    return Point2d(place, cameraY_ + depth * ray[1]);
}

double Roll::missOf(Point2f point, int side) const
{
    const Vec3d ray = rayOf(point);
    if (side % 2 == 1)
        return ray[0] - ray[2] * sights_[side == 1 ? SLICES + 1 : 1];
    return ray[1] + (cameraY_ - (side == 2 ? 1 : 0)) / hitBy(ray).second;
}

Vec3d Roll::rayOf(Point2d point) const
{
    return rotation_ * Vec3d(point.x - middle_.x, point.y - middle_.y, focalLength_);
}

std::pair<double, double> Roll::hitBy(const Vec3d& ray) const
{
    const auto i = std::upper_bound(sights_.begin() + 1, sights_.end() - 1, ray[0] / ray[2]) - sights_.begin() - 1;
    const Point2d way(ray[0], ray[2]), step = profile_[i + 1] - profile_[i];
    return {(static_cast<double>(i - 1) + profile_[i].cross(way) / way.cross(step)) * length_ / SLICES,
            profile_[i].cross(step) / way.cross(step)};
}

} // namespace cv::nick::photo
