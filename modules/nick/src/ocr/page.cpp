// SPDX-License-Identifier: Apache-2.0
#include "ocr/page.hpp"

#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "document/geometry.hpp"

namespace cv::nick {
namespace {

Point2d map(const Matx33d& transform, Point2d point)
{
    const Vec3d mapped = transform * Vec3d(point.x, point.y, 1);
    return {mapped[0] / mapped[2], mapped[1] / mapped[2]};
}

Rect mapBox(const Matx33d& transform, const Rect& box)
{
    constexpr double SLACK = 1e-6; // rounding must not add a pixel
    Point2d low(HUGE_VAL, HUGE_VAL), high = -low;
    for (const Point& corner : {box.tl(), box.br(), Point(box.x, box.br().y), Point(box.br().x, box.y)})
    {
        const Point2d mapped = map(transform, corner);
        low = Point2d(std::min(low.x, mapped.x), std::min(low.y, mapped.y));
        high = Point2d(std::max(high.x, mapped.x), std::max(high.y, mapped.y));
    }
    return {Point(cvFloor(low.x + SLACK), cvFloor(low.y + SLACK)),
            Point(cvCeil(high.x - SLACK), cvCeil(high.y - SLACK))};
}

Mat resample(const Mat& image, const Matx33d& transform, Size size, int interpolation)
{
    if (image.empty())
        return image;
    // Warping samples points, so it would alias if it had to shrink by much: areas are averaged first.
    const double scale = std::sqrt(std::abs(determinant(transform.get_minor<2, 2>(0, 0))));
    Mat source = image, result;
    if (scale < 0.6)
        resize(image, source, Size(cvCeil(image.cols * scale), cvCeil(image.rows * scale)), 0, 0, INTER_AREA);
    const Matx33d undo = Matx33d::diag({1.0 * image.cols / source.cols, 1.0 * image.rows / source.rows, 1});
    const Matx33d matrix = betweenCentres(transform * undo);
    const Matx33d whole = Mat_<double>(Mat_<int>(Mat(matrix)));
    if (norm(matrix - whole) < 1e-9)
        interpolation = INTER_NEAREST;
    if (transform(2, 0) == 0 && transform(2, 1) == 0)
        warpAffine(source, result, matrix.get_minor<2, 3>(0, 0), size, interpolation, BORDER_CONSTANT, 255);
    else
        warpPerspective(source, result, matrix, size, interpolation, BORDER_CONSTANT, 255);
    return result;
}

} // namespace

Page Page::warped(const Matx33d& transform, int margin) const
{
    const Rect canvas = mapBox(transform, Rect(Point(), picture.size()));
    const Matx33d placed = translation(Point(margin, margin) - canvas.tl()) * transform;
    const Size size = canvas.size() + Size(2 * margin, 2 * margin);
    Page page{resample(picture, placed, size, INTER_LINEAR), resample(binary, placed, size, INTER_LINEAR),
              toSource * placed.inv(), letterHeight};
    if (!binary.empty())
        page.binary = page.binary >= 128;
    return page;
}

Page Page::cropped(const Rect& box) const
{
    return box.empty() ? *this : Page{picture(box), binary(box), toSource * translation(box.tl()), letterHeight};
}

Page Page::turned(int quarters) const
{
    if (quarters == 0)
        return *this;
    const double w = picture.cols, h = picture.rows;
    const std::array<Matx33d, 3> back{Matx33d(0, 1, 0, -1, 0, h, 0, 0, 1), Matx33d(-1, 0, w, 0, -1, h, 0, 0, 1),
                                      Matx33d(0, -1, w, 1, 0, 0, 0, 0, 1)};
    const std::array codes{ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE};
    Page page{{}, {}, toSource * back.at(quarters - 1), letterHeight};
    rotate(picture, page.picture, codes.at(quarters - 1));
    rotate(binary, page.binary, codes.at(quarters - 1));
    return page;
}

Rect Page::boxInSource(const Rect& box, Size source) const
{
    return mapBox(toSource, box) & Rect(Point(), source);
}

float Page::angleInSource() const
{
    const Point2d middle(picture.cols / 2.0, picture.rows / 2.0);
    const Point2d along = map(toSource, middle + Point2d(1, 0)) - map(toSource, middle);
    return static_cast<float>(std::atan2(along.y, along.x) * 180 / CV_PI);
}

} // namespace cv::nick
