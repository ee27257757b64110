// SPDX-License-Identifier: Apache-2.0
#include "layout/page.hpp"

#include "support/images/blobs.hpp"
#include "support/images/depth.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {

std::vector<Shape> shapesOf(const Blobs& blobs, Point origin)
{
    std::vector<Shape> shapes(blobs.count());
    blobs.forEachRun([&](int y, Range columns, int blob) {
        Shape& shape = shapes[blob];
        shape.runs.push_back({y + origin.y, columns + origin.x});
        shape.box |= Rect(columns.start + origin.x, y + origin.y, columns.size(), 1);
        shape.area += columns.size();
    });
    return shapes;
}

void Shape::paint(Mat1b& image, uchar value, Point origin) const
{
    for (const Run& run : runs)
        std::fill_n(&image(run.y - origin.y, run.columns.start - origin.x), run.columns.size(), value);
}

std::vector<Point> Shape::hull() const
{
    std::vector<Point> ends, corners;
    for (const Run& run : runs)
        ends.insert(ends.end(), {{run.columns.start, run.y}, {run.columns.end - 1, run.y}});
    convexHull(ends, corners);
    return corners;
}

Mat1b Shape::mask() const
{
    Mat1b image = Mat1b::zeros(box.size());
    paint(image, 255, box.tl());
    return image;
}

Page::Page(Mat source_, Mat1b binary_, PageCells cells_)
    : source(std::move(source_)), picture(source), grey(greyPicture(source)), binary(std::move(binary_)),
      cells(std::move(cells_)), shapes(shapesOf(Blobs(binary)))
{}

std::vector<int> Page::addShapes(const Mat1b& ink, Point origin)
{
    const size_t first = shapes.size();
    for (Shape& shape : shapesOf(Blobs(ink == 0), origin))
        shapes.push_back(std::move(shape));
    binary(Rect(origin, ink.size())).setTo(0, ink);
    return mapped(indices(shapes.size() - first), [&](int i) { return static_cast<int>(first) + i; });
}

std::vector<int> Page::freeShapes() const
{
    return filtered(indices(shapes.size()), [&](int i) { return shapes[i].role == Role::FREE; });
}

float contrastIn(const Rect& box, const Mat1b& grey)
{
    double darkest = 0, lightest = 0;
    minMaxLoc(grey(Rect(grown(box, 2, 2)) & Rect(Point(), grey.size())), &darkest, &lightest);
    return static_cast<float>(lightest - darkest);
}

Box boxOf(const Shape& shape, const Mapping& mapping)
{
    const Matx23f linear = mapping.linearAt(middleOf(shape.box));
    PointBounds bounds;
    const auto add = [&](int x, int y) {
        bounds.add(linear * Vec3f(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 1));
    };
    if (linear(0, 1) == 0 && linear(1, 0) == 0)
    {
        add(shape.box.x, shape.box.y);
        add(shape.box.br().x - 1, shape.box.br().y - 1);
    }
    else
    {
        for (const Run& run : shape.runs)
        {
            add(run.columns.start, run.y);
            add(run.columns.end - 1, run.y);
        }
    }
    const Point2f halfPixel(std::hypot(linear(0, 0), linear(0, 1)) / 2, std::hypot(linear(1, 0), linear(1, 1)) / 2);
    return {bounds.low - halfPixel, bounds.high + halfPixel};
}

std::vector<Box> Page::boxesInSource() const
{
    return mapped(shapes, [](const Shape& shape) { return Box(shape.box); });
}

std::vector<Box> Page::boxesIn(const Mapping& mapping) const
{
    return mapped(shapes, [&](const Shape& shape) { return shape.role == Role::FREE ? boxOf(shape, mapping) : Box(); });
}

void Page::setRole(const std::vector<int>& chosen, Role role)
{
    for (const int i : chosen)
        shapes[i].role = role;
}

void Page::paintRoles()
{
    for (const Shape& shape : shapes)
    {
        if (shape.role != Role::FREE)
            shape.paint(binary, shape.role == Role::GROUND ? 255 : LABELLED);
    }
    for (const int i : freeShapes())
        shapes[i].paint(binary, 0);
}

void Page::measureLetters()
{
    constexpr int LEAST = 5;
    // Each counts by its size, so that specks count little, but only so far that a picture cannot outweigh the text.
    constexpr float MAX_WEIGHT = 40;
    std::vector<std::pair<float, float>> sizes;
    for (const int i : freeShapes())
    {
        const int shorter = std::min(shapes[i].box.width, shapes[i].box.height);
        const int longer = std::max(shapes[i].box.width, shapes[i].box.height);
        // A letter's longer side is about its height, and so is the shorter side of letters that have run together.
        const auto size = static_cast<float>(std::min(longer, shorter * 3 / 2));
        if (longer >= LEAST && longer < 12 * shorter && !shapes[i].isSolid())
            sizes.emplace_back(size, std::min(size, MAX_WEIGHT));
        // Letters that a rule joins. The rule alone, even a ragged one, has far fewer runs.
        else if (shorter >= 2 * LEAST && shapes[i].runs.size() > 5 * static_cast<size_t>(shorter) &&
                 5 * shapes[i].runs.size() > static_cast<size_t>(longer))
            sizes.emplace_back(0.55F * static_cast<float>(shorter), static_cast<float>(shapes[i].runs.size()) / 2);
    }
    letterSize = std::max(weightedMedian(sizes), static_cast<float>(LEAST));
}

std::vector<Point2f> Page::sampleInk(const std::vector<int>& chosen, int count) const
{
    double total = 0;
    for (const int i : chosen)
        total += shapes[i].area;
    const double step = total / count;
    std::vector<Point2f> points;
    RNG random(1);
    double next = 0;
    for (const int i : chosen)
    {
        for (const Run& run : shapes[i].runs)
        {
            // Spread over the pixel, or the pixel grid itself would favour some directions.
            while (next < run.columns.size())
            {
                points.emplace_back(Point2d(run.columns.start + next, run.y + random.uniform(0.0, 1.0)));
                next += random.uniform(0.0, 2 * step);
            }
            next -= run.columns.size();
        }
    }
    return points;
}

std::vector<Point2f> Page::sampleLetters(int count) const
{
    const auto isSmall = [&](int i) {
        return static_cast<float>(std::min(shapes[i].box.width, shapes[i].box.height)) < 4 * letterSize;
    };
    return sampleInk(filtered(freeShapes(), isSmall), count);
}

} // namespace cv::nick::layout
