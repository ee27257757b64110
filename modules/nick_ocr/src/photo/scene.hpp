// SPDX-License-Identifier: Apache-2.0
// A photograph at the small, fixed size at which its page is looked for.
#pragma once

#include <array>

#include "photo/labels.hpp"
#include "support/images/geometry.hpp"

namespace cv::nick::photo {

/// Corners, clockwise.
using Quad = std::array<Point2f, 4>;

inline Point2f unit(Point2f vector)
{
    return vector / std::max(std::sqrt(vector.dot(vector)), 1e-6F);
}

/// The unit vector at this angle, in radians.
inline Point2f directionOf(double angle)
{
    return Point2d(std::cos(angle), std::sin(angle));
}

/// The unit vector from corner `i` to the next.
inline Point2f sideDirection(const Quad& quad, size_t i)
{
    return unit(quad[(i + 1) % 4] - quad[i]);
}

/// A quarter turn clockwise, which leads from a side of a Quad to its inside.
inline Point2f inwardOf(Point2f along)
{
    return {-along.y, along.x};
}

/// A straight line through `point`.
struct Ray
{
    Point2f point, along;

    /// How far along this one the other crosses it.
    float crossing(const Ray& other) const
    {
        return static_cast<float>((other.point - point).cross(other.along) / along.cross(other.along));
    }
    Point2f at(float distance) const { return point + along * distance; }
};

/// Whether a rectangle could look like this through an ordinary lens.
bool isPlausible(const Quad& quad, Size frame);

struct Scene
{
    static constexpr int SIDE = 480; ///< the longer one

    /// From any type of image that a page may have.
    explicit Scene(const Mat& photo);

    bool holds(Point2f point) const
    {
        return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(background.cols) &&
               point.y < static_cast<float>(background.rows);
    }
    /// Whether both points lie within `reach` of one side of the frame, or beyond it.
    bool runsAlongFrame(Point2f from, Point2f to, float reach) const
    {
        const Size2f size = background.size();
        return std::max(from.x, to.x) < reach || std::min(from.x, to.x) > size.width - reach ||
               std::max(from.y, to.y) < reach || std::min(from.y, to.y) > size.height - reach;
    }
    /// The pixel of a point, or the nearest one.
    Point pixelOf(Point2f point) const
    {
        return {std::clamp(static_cast<int>(point.x), 0, background.cols - 1),
                std::clamp(static_cast<int>(point.y), 0, background.rows - 1)};
    }

    /// From 0 to 1: how much this looks like the edge of a sheet that lies `inward` of it. Even a faint edge counts,
    /// if it is sharp and the paper beside it is plain.
    float edgeAt(Point2f point, Point2f inward) const
    {
        // In levels for each pixel: the gradient of noise, and that of an edge which leaves no doubt.
        constexpr float NOISE = 0.7F, CLEAR = 5;
        constexpr float MARGIN = 4, DARKER_INSIDE = 0.72F;
        const Point2f here = gradients(pixelOf(point)), inside = gradients(pixelOf(point + inward * MARGIN));
        const float across = here.dot(inward), along = here.x * inward.y - here.y * inward.x;
        const float step = across * across;
        return step / (step + 2 * along * along + 2 * inside.dot(inside) + NOISE * NOISE) *
               (0.75F + 0.25F * std::abs(across) / (std::abs(across) + CLEAR)) * (across > 0 ? 1 : DARKER_INSIDE);
    }

    Point2f toPhoto; ///< the photograph's pixels for each of the scene's
    Labels labels;
    Mat3b plain;
    Mat3b background;        ///< without the print
    Mat1b ink;               ///< how much darker the print makes it
    Mat_<Point2f> gradients; ///< of the background's lightness or colour, towards the lighter side
};

} // namespace cv::nick::photo
