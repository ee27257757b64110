// SPDX-License-Identifier: Apache-2.0
#include "photo/mesh.hpp"

#include "layout/line.hpp"

namespace cv::nick::photo {
namespace {

constexpr int SLICES = 48;

} // namespace

/// By Newton's method.
Point2f Mesh::unshifted(Point2f point) const
{
    constexpr float CLOSE = 0.01F;
    const float step = across_.cell / 8;
    Point2f guess = point - (shifted(point) - point);
    for (int round = 0; round < 12; round++)
    {
        const Point2f here = shifted(guess), miss = point - here;
        if (miss.dot(miss) < CLOSE * CLOSE)
            break;
        const Point2f right = (shifted(guess + Point2f(step, 0)) - here) / step;
        const Point2f lower = (shifted(guess + Point2f(0, step)) - here) / step;
        guess += Point2f(Point2d(miss.cross(lower), right.cross(miss)) / std::max(right.cross(lower), 0.2));
    }
    return guess;
}

bool Mesh::isFolded() const
{
    constexpr double MIN_STRETCH = 0.15;
    for (int y = 0; y + 1 < across_.nodes.rows; y++)
    {
        for (int x = 0; x + 1 < across_.nodes.cols; x++)
        {
            const auto stepTo = [&](Point node) {
                return (shifted(across_.placeOf(node)) - shifted(across_.placeOf({x, y}))) / across_.cell;
            };
            if (!(stepTo({x + 1, y}).cross(stepTo({x, y + 1})) > MIN_STRETCH))
                return true;
        }
    }
    return false;
}

/** The length along the paper to each of some even slices. A slice that is lifted towards the camera looks longer,
which tells its height over the plane, and so the paper's profile. */
std::vector<float> Mesh::arcLengths(Size2f size, Point3f camera, bool isAcross) const
{
    constexpr float MAX_STRETCH = 2.5F;
    const Point2f along = isAcross ? Point2f(1, 0) : Point2f(0, 1), other(along.y, along.x);
    const float length = along.dot(size), breadth = other.dot(size), below = along.dot({camera.x, camera.y});
    Mat1f places(1, SLICES + 1), ends(2, SLICES + 1);
    for (int i = 0; i <= SLICES; i++)
    {
        const Point2f start = along * (length * static_cast<float>(i) / SLICES);
        const Point2f first = unshifted(start + other * (0.1F * breadth)),
                      last = unshifted(start + other * (0.9F * breadth));
        // A slice that lies across a curl is lifted in its middle, and only its very ends are in the plane.
        places(i) = along.dot(unshifted(start) + unshifted(start + other * breadth)) / 2;
        ends(0, i) = other.dot(first);
        ends(1, i) = other.dot(last);
    }
    // On a curl, both ends of the slices move in step. On crumpled paper they do not, and tell no height.
    const Mat1f steps = ends.colRange(SLICES / 8, SLICES + 1) - ends.colRange(0, SLICES + 1 - SLICES / 8);
    Vec2f strengths;
    eigen(steps * steps.t(), strengths);
    const double trust = std::clamp(1.15 - 6.0 * strengths[1] / (strengths[0] + 1e-6), 0.0, 1.0);
    const Mat1f growths = max((ends.row(1) - ends.row(0)) * (trust / (0.8 * breadth)) + (1 - trust), 0.3);
    std::vector<float> lengths{0};
    const auto profileAt = [&](int i) { return Point2f(places(i) - below, camera.z) / growths(i); };
    for (int i = 0; i < SLICES; i++)
    {
        const auto arc = static_cast<float>(norm(profileAt(i + 1) - profileAt(i)));
        lengths.push_back(lengths.back() +
                          std::clamp(arc, length / SLICES / MAX_STRETCH, length / SLICES * MAX_STRETCH));
    }
    return lengths;
}

Size2f Mesh::unroll(Size2f size, Point3f camera)
{
    const layout::Curve columns{0, size.width / SLICES, arcLengths(size, camera, true)};
    const layout::Curve rows{0, size.height / SLICES, arcLengths(size, camera, false)};
    for (int y = 0; y < across_.nodes.rows; y++)
    {
        for (int x = 0; x < across_.nodes.cols; x++)
        {
            const Point2f place = across_.placeOf({x, y});
            across_.nodes(y, x) = columns.at(place.x + across_.nodes(y, x)) - place.x;
            down_.nodes(y, x) = rows.at(place.y + down_.nodes(y, x)) - place.y;
        }
    }
    return {columns.heights.back(), rows.heights.back()};
}

} // namespace cv::nick::photo
