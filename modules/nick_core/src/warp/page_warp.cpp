// SPDX-License-Identifier: Apache-2.0
#include "opencv2/nick/stages.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::nick {

constexpr int SIDE = PageWarp::CELLS;

Point2d PageWarp::toSource(Point2d point) const
{
    const Point2d place((point.x + columns.start) * SIDE / flat.width, point.y * SIDE / flat.height);
    const Point2d inside(std::clamp<double>(place.x, 0, SIDE), std::clamp<double>(place.y, 0, SIDE));
    const Point cell(std::min(cvFloor(inside.x), SIDE - 1), std::min(cvFloor(inside.y), SIDE - 1));
    const auto node = [&](int x, int y) { return Point2d(nodes.at((cell.y + y) * (SIDE + 1) + cell.x + x)); };
    const Point2d share = inside - Point2d(cell), beyond = place - inside;
    const Point2d top = node(1, 0) - node(0, 0), bottom = node(1, 1) - node(0, 1);
    const Point2d down = node(0, 1) - node(0, 0) + (bottom - top) * share.x;
    return node(0, 0) + top * share.x + down * (share.y + beyond.y) + (top + (bottom - top) * share.y) * beyond.x;
}

/// By Newton's method, in steps that cannot leap across the page.
Point2d PageWarp::fromSource(Point2d point) const
{
    constexpr int MAX_ROUNDS = 40;
    constexpr double CLOSE = 1e-3;
    const double longestStep = std::max(flat.width, flat.height) / 4.0;
    Point2d guess(flat.width / 2.0 - columns.start, flat.height / 2.0);
    for (int round = 0; round < MAX_ROUNDS; round++)
    {
        const Point2d here = toSource(guess), miss = point - here;
        const Point2d right = toSource(guess + Point2d(1, 0)) - here, lower = toSource(guess + Point2d(0, 1)) - here;
        if (!(norm(miss) > CLOSE) || right.cross(lower) == 0)
            break;
        const Point2d step = Point2d(miss.cross(lower), right.cross(miss)) / right.cross(lower);
        guess += step * std::min(1.0, longestStep / norm(step));
    }
    return guess;
}

bool PageWarp::isAffine() const
{
    constexpr double ASTRAY = 1; // pixels
    const Point2f across = (nodes.at(SIDE) - nodes.front()) / SIDE,
                  down = (nodes.at(SIDE * (SIDE + 1)) - nodes.front()) / SIDE;
    for (int i = 0; i < static_cast<int>(nodes.size()); i++)
    {
        const int x = i % (SIDE + 1), y = i / (SIDE + 1);
        if (norm(nodes.front() + across * x + down * y - nodes[i]) > ASTRAY)
            return false;
    }
    return true;
}

bool PageWarp::owns(Point2d point) const
{
    const auto isFurther = [&](const std::vector<Point2f>& a, const std::vector<Point2f>& b) {
        return pointPolygonTest(a, point, true) < pointPolygonTest(b, point, true);
    };
    if (std::max_element(sheets.begin(), sheets.end(), isFurther) - sheets.begin() != sheet)
        return false;
    const double x = fromSource(point).x;
    return (columns.start == 0 || x >= 0) && (columns.end == flat.width || x < columns.size());
}

Mat PageWarp::apply(const Mat& picture) const
{
    if (empty())
        return picture;
    const Point2d scale(1.0 * picture.cols / source.width, 1.0 * picture.rows / source.height);
    const Size finer(std::max(cvRound(size().width * scale.x), 1), std::max(cvRound(size().height * scale.y), 1));
    Mat straight;
    resamplePage(
        picture, straight, finer,
        [&](Point2f point) {
            const Point2d place = toSource({point.x / scale.x, point.y / scale.y});
            return Point2f(Point2d(place.x * scale.x, place.y * scale.y));
        },
        Scalar::all(255));
    return straight;
}

Rect2d PageWarp::apply(const Rect2d& box, Size picture) const
{
    if (empty())
        return box;
    const Point2d scale(1.0 * picture.width / source.width, 1.0 * picture.height / source.height);
    Point2d low(HUGE_VAL, HUGE_VAL), high = -low;
    for (const double across : {0.0, 0.5, 1.0})
    {
        for (const double down : {0.0, 0.5, 1.0})
        {
            const Point2d place =
                fromSource({(box.x + across * box.width) / scale.x, (box.y + down * box.height) / scale.y});
            low = {std::min(low.x, place.x * scale.x), std::min(low.y, place.y * scale.y)};
            high = {std::max(high.x, place.x * scale.x), std::max(high.y, place.y * scale.y)};
        }
    }
    return {low, high};
}

} // namespace cv::nick
