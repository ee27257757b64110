// SPDX-License-Identifier: Apache-2.0
#include "photo/camera.hpp"

#include "layout/mapping.hpp"

namespace cv::nick::photo {
namespace {

Quad cornersOf(Size2f size)
{
    return {Point2f(), {size.width, 0}, {size.width, size.height}, {0, size.height}};
}

/** The sides of a page are square only under the right focal length (Zhang and He, 2007). If two of them are parallel
in the picture, any length would do, so the usual lenses and the usual papers have a say as well. */
double likeliestFocalLength(const Matx33d& fromSquare, const Rect2f& frame, bool isExact)
{
    // Deviations of the logarithms of the focal length and of the proportions.
    constexpr double LENS = 0.3, PAPER = 0.008;
    // Beyond this cost, it is likelier that a corner is wrong than that the lens is unusual.
    constexpr double MAX_SKEW_COST = 10;
    // STANDARD_PAPER is the cost of proportions that are those of neither paper.
    constexpr double STANDARD_PAPER = 1.2, A4 = 297.0 / 210, LETTER = 11 / 8.5;
    const double skew = isExact ? 0.008 : 0.04; // the deviation of the sides' cosine
    const double usual = usualFocalLength(frame);
    std::pair best(HUGE_VAL, usual);
    for (int step = -70; step <= 150; step++)
    {
        const double zoom = step / 100.0, length = usual * std::exp(zoom);
        const auto [across, down, corner] = inSpace(fromSquare, frame, length);
        const double shape = std::abs(std::log(norm(across) / norm(down)));
        const double oddness = std::min(std::abs(shape - std::log(A4)), std::abs(shape - std::log(LETTER))) / PAPER;
        const double cost = std::min(std::pow(normalize(across).dot(normalize(down)) / skew, 2), MAX_SKEW_COST) +
                            std::pow(zoom / LENS, 2) + (isExact ? std::min(oddness * oddness, STANDARD_PAPER) : 0);
        best = std::min(best, {cost, length});
    }
    return best.second;
}

} // namespace

double usualFocalLength(const Rect2f& frame)
{
    constexpr double OF_DIAGONAL = 0.65; // 28 mm in the terms of film
    return OF_DIAGONAL * std::hypot(frame.width, frame.height);
}

Matx33d fromSquareTo(const Quad& corners)
{
    return getPerspectiveTransform(cornersOf({1, 1}).data(), corners.data());
}

std::array<Vec3d, 3> inSpace(const Matx33d& fromSquare, const Rect2f& frame, double focalLength)
{
    const Matx33d rays =
        Matx33d::diag({1 / focalLength, 1 / focalLength, 1}) * translation(-(frame.tl() + frame.br()) / 2) * fromSquare;
    return {Vec3d(rays.col(0).val), Vec3d(rays.col(1).val), Vec3d(rays.col(2).val)};
}

PagePlane planeThrough(const Quad& corners, const Rect2f& frame, bool isExact)
{
    constexpr double MAX_GROWTH = 2; // of the quad's area
    const Matx33d fromSquare = fromSquareTo(corners);
    const auto [across, down, corner] = inSpace(fromSquare, frame, likeliestFocalLength(fromSquare, frame, isExact));
    const auto longerOf = [&](int side) {
        return std::max(norm(corners[side + 1] - corners[side]), norm(corners[(side + 3) % 4] - corners[side + 2]));
    };
    const double scale = std::min(std::max(longerOf(0) / norm(across), longerOf(1) / norm(down)),
                                  std::sqrt(MAX_GROWTH * contourArea(corners) / norm(across) / norm(down)));
    const Size2f size = Size2d(norm(across), norm(down)) * scale;
    const Vec3d x = normalize(across), y = normalize(down);
    return {getPerspectiveTransform(corners.data(), cornersOf(size).data()), size,
            Point3d(-corner.dot(x), -corner.dot(y), std::abs(corner.dot(normalize(x.cross(y))))) * scale};
}

Quad withSideSquared(const Quad& corners, int side, Size frame)
{
    // As rays from the camera, in which a line is the cross product of two of its points.
    const Point2f middle = Point2f(Size2f(frame)) / 2;
    const double focalLength = usualFocalLength({Point2f(), Size2f(frame)});
    const auto ray = [&](int i) {
        const Point2f point = corners[(side + i) % 4] - middle;
        return Vec3d(point.x, point.y, focalLength);
    };
    const std::array beside{ray(3).cross(ray(0)), ray(2).cross(ray(1))};
    const Vec3d vanishingPoint = beside[0].cross(beside[1]).cross(ray(2).cross(ray(3)));
    Quad best = corners;
    for (const int kept : {0, 1})
    {
        const Vec3d met = vanishingPoint.cross(ray(kept)).cross(beside[1 - kept]);
        Quad trial = corners;
        trial[(side + 1 - kept) % 4] = middle + Point2f(Point2d(met[0], met[1]) * (focalLength / met[2]));
        if (isPlausible(trial, frame))
            best = contourArea(trial) > contourArea(best) ? trial : best;
    }
    return best;
}

PagePlane planeOfFrame(const Matx33d& fromSource, Size frame)
{
    const layout::Box box = layout::homography(fromSource)->boxFromSource({Point2f(), Size2f(frame)});
    return {translation(-box.tl()) * fromSource, box.size(),
            Point3d(box.width / 2, box.height / 2, usualFocalLength({Point2f(), Size2f(frame)}))};
}

} // namespace cv::nick::photo
