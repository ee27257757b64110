// SPDX-License-Identifier: Apache-2.0
#include "photo/print.hpp"

#include <optional>

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

constexpr int RADIUS = 16, DIRECTIONS = 20;

/// The strokes that a straight walk through the spot crosses.
int strokesOn(const Mat1b& ink, Point2f through, Point2f along)
{
    int changes = 0;
    uchar last = 0;
    for (int i = -RADIUS; i <= RADIUS; i++)
    {
        const Point at = through + along * i;
        const uchar here = Rect(Point(), ink.size()).contains(at) ? ink(at) : 0;
        changes += here > std::exchange(last, here) ? 1 : 0;
    }
    return changes;
}

/// Finds a row of print in the spot. Print has a plain background, and in one direction a row of strokes with a clear
/// gap beside it. Wood grain has no strokes along its lines, and carpet has no such gaps.
std::optional<Ray> rowIn(const Mat1b& spot)
{
    constexpr int MIN_CONTRAST = 22, MIN_INK = 24, MIN_STROKES = 4, MIN_PEAK = 10;
    constexpr double MIN_ORDER = 1.55; // the profile's sharpness along the row, over that in the mean direction
    constexpr double MIN_STEMS = 0.62; // the ink's edges across the row, over those along it
    const auto histogram = histogramOf(spot);
    const double low = quantile(histogram, 0.03), middle = quantile(histogram, 0.5), high = quantile(histogram, 0.97);
    const bool isDark = middle - low > high - middle;
    const double contrast = isDark ? middle - low : high - middle;
    const double roughness =
        std::abs(quantile(histogram, isDark ? 0.9 : 0.1) - quantile(histogram, isDark ? 0.6 : 0.4));
    if (contrast < MIN_CONTRAST || roughness > 0.3 * contrast)
        return {};
    const Mat1b ink = isDark ? spot < middle - 0.4 * contrast : spot > middle + 0.4 * contrast;
    const Point2f centre(RADIUS, RADIUS);
    std::vector<Point2f> points;
    for (int y = 0; y < ink.rows; y++)
    {
        for (int x = 0; x < ink.cols; x++)
        {
            if (const Point2f point = Point2f(Point(x, y)) - centre;
                ink(y, x) != 0 && point.dot(point) < RADIUS * RADIUS)
                points.push_back(point);
        }
    }
    if (points.size() < MIN_INK)
        return {};
    std::array<int, 2 * RADIUS + 1> best{};
    Point2f along;
    int sharpest = 0, all = 0;
    for (int i = 0; i < DIRECTIONS; i++)
    {
        const Point2f trial = directionOf(i * CV_PI / DIRECTIONS);
        std::array<int, 2 * RADIUS + 1> profile{};
        for (const Point2f& point : points)
            profile[cvRound(point.dot(inwardOf(trial))) + RADIUS]++;
        const int sharpness = std::inner_product(profile.begin(), profile.end(), profile.begin(), 0);
        all += sharpness;
        if (sharpness > sharpest)
            std::tie(sharpest, best, along) = std::tie(sharpness, profile, trial);
    }
    const int peak = *std::max_element(best.begin(), best.end());
    if (peak < MIN_PEAK || sharpest < MIN_ORDER * all / DIRECTIONS)
        return {};
    const auto edgesTowards = [&](Point2f way) {
        return countIf(points, [&](Point2f point) { return ink(Point(centre + point + way)) == 0; });
    };
    if (edgesTowards(along) < MIN_STEMS * edgesTowards(inwardOf(along)))
        return {};
    int lanes = 0, rows = 0;
    Point2f found;
    for (int offset = -RADIUS + 4; offset <= RADIUS - 4; offset++)
    {
        const int count = best[offset + RADIUS];
        const Point2f through = centre + inwardOf(along) * offset;
        lanes += 8 * count <= peak ? 1 : 0;
        if (3 * count > peak && strokesOn(ink, through, along) >= MIN_STROKES)
        {
            rows++;
            found = through;
        }
    }
    return lanes >= 3 && rows >= 3 ? std::optional(Ray{found, along}) : std::nullopt;
}

/// Whether a cell beside this one has the same row. Gravel and stucco pass for print only here and there.
bool isContinued(const Ray& row, const std::vector<std::optional<Ray>>& rows, int cell, Size cells)
{
    constexpr double PARALLEL = 0.17, IN_LINE = 0.3; // sines
    return countIf(indices(9), [&](int i) {
               const Point at(cell % cells.width + i % 3 - 1, cell / cells.width + i / 3 - 1);
               if (i == 4 || !Rect(Point(), cells).contains(at))
                   return false;
               const auto& other = rows[at.y * cells.width + at.x];
               return other && std::abs(other->along.cross(row.along)) < PARALLEL &&
                      std::abs(unit(other->point - row.point).cross(row.along)) < IN_LINE;
           }) > 0;
}

} // namespace

std::vector<PrintSpot> findPrint(const Scene& scene)
{
    constexpr int SIDE = 2 * RADIUS + 1, PITCH = 26;
    std::vector<PrintSpot> spots;
    Mat1b level = scene.detail;
    for (const float pixel : {0.5F, 1.F, 2.F})
    {
        if (std::min(level.rows, level.cols) < SIDE)
            break;
        const Size cells(divUp(level.cols - SIDE, PITCH) + 1, divUp(level.rows - SIDE, PITCH) + 1);
        std::vector<std::optional<Ray>> rows(cells.area());
        parallel_for_(Range(0, cells.area()), [&](const Range& share) {
            for (int i = share.start; i < share.end; i++)
            {
                const Point corner(std::min(i % cells.width * PITCH, level.cols - SIDE),
                                   std::min(i / cells.width * PITCH, level.rows - SIDE));
                if (const auto row = rowIn(level(Rect(corner, Size(SIDE, SIDE)))))
                    rows[i] = {Point2f(corner) + row->point, row->along};
            }
        });
        for (int i = 0; i < cells.area(); i++)
        {
            if (const auto& row = rows[i]; row && isContinued(*row, rows, i, cells))
                spots.push_back({row->point * pixel, row->along, RADIUS * pixel});
        }
        resize(level, level, level.size() / 2, 0, 0, INTER_AREA);
    }
    return spots;
}

} // namespace cv::nick::photo
