// SPDX-License-Identifier: Apache-2.0
#include "plate/band.hpp"

#include <algorithm>

#include "opencv2/nick/threshold.hpp"
#include "support/images/depth.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

constexpr int PLATE_HEIGHT = 96;

/// Blobs of about equal height along one line.
struct Row
{
    std::vector<Rect> boxes;
    double score = 0;
};

Row rowThrough(const Rect& first, const Rect& second, const std::vector<Rect>& boxes)
{
    const Point2f origin = centreOf(first), along = Point2f(centreOf(second)) - origin;
    const double height = (first.height + second.height) / 2.0;
    Row row;
    if (along.x < 1 || std::abs(along.y) > 0.25 * along.x || std::abs(first.height - second.height) > 0.2 * height)
        return row;
    for (const Rect& box : boxes)
    {
        const Point2f offset = Point2f(centreOf(box)) - origin;
        if (std::abs(box.height - height) < 0.16 * height &&
            std::abs(offset.y - offset.x * along.y / along.x) < 0.1 * height)
        {
            row.boxes.push_back(box);
            // Thin gaps between the letters of the other polarity count less than letters, and small print too.
            row.score += std::min(box.width / height + 0.3, 0.8) * std::sqrt(height);
        }
    }
    return row.boxes.size() > 1 ? row : Row();
}

Row bestRow(const Mat1b& binary)
{
    constexpr size_t MAX_CANDIDATES = 60;
    Mat1i stats;
    Mat labels, centres;
    // Not Blobs, which would also join shapes that touch only at a corner.
    connectedComponentsWithStats(~binary, labels, stats, centres, 4);
    std::vector<Rect> boxes;
    for (int i = 1; i < stats.rows && boxes.size() < MAX_CANDIDATES; i++)
    {
        const Rect box(stats(i, CC_STAT_LEFT), stats(i, CC_STAT_TOP), stats(i, CC_STAT_WIDTH),
                       stats(i, CC_STAT_HEIGHT));
        if (box.height > 0.28 * PLATE_HEIGHT && box.height < 0.97 * PLATE_HEIGHT && box.width < 1.7 * box.height &&
            box.width > 0.07 * box.height && stats(i, CC_STAT_AREA) > 0.15 * box.area())
            boxes.push_back(box);
    }
    Row best;
    for (const Rect& first : boxes)
    {
        for (const Rect& second : boxes)
        {
            if (Row row = rowThrough(first, second, boxes); row.score > best.score)
                best = std::move(row);
        }
    }
    return best;
}

} // namespace

std::optional<Band> findBand(const Mat& picture)
{
    constexpr double LONGEST_PLATE = 12, MIN_CONTRAST = 12;
    const double scale = 1.0 * PLATE_HEIGHT / picture.rows;
    if (picture.cols > LONGEST_PLATE * picture.rows || picture.cols < picture.rows / 2)
        return std::nullopt;
    Mat grey;
    resize(greyPicture(picture), grey, Size(), scale, scale, scale < 1 ? INTER_AREA : INTER_CUBIC);
    double minGrey = 0, maxGrey = 0;
    minMaxIdx(grey, &minGrey, &maxGrey);
    if (maxGrey - minGrey < MIN_CONTRAST)
        return std::nullopt;
    normalize(grey, grey, 0, 255, NORM_MINMAX);

    Row best;
    Mat dark;
    for (const Mat& polarity : {grey, Mat(~grey)})
    {
        for (const double k : {-0.03, -0.1, -0.2, -0.3})
        {
            Mat binary;
            nickThreshold(polarity, binary, 61, k);
            if (Row row = bestRow(binary); row.score > best.score)
            {
                best = std::move(row);
                dark = polarity;
            }
        }
    }
    if (best.boxes.empty())
        return std::nullopt;

    std::vector<Point2f> centres;
    std::transform(best.boxes.begin(), best.boxes.end(), std::back_inserter(centres), centreOf);
    Vec4f line;
    fitLine(centres, line, DIST_L2, 0, 0.01, 0.01);
    const int height = median(mapped(best.boxes, [](const Rect& box) { return box.height; }));
    const double slope = line[1] / line[0], step = static_cast<double>(height) / GLYPH_HEIGHT;
    const Matx33d toGrey = translation({0, line[3] - slope * line[2]}) *
                           Matx33d(step, -slope * step, 0, slope * step, step, 0, 0, 0, 1) *
                           translation({0, -(GLYPH_HEIGHT / 2.0 + BAND_MARGIN)});
    Band band;
    warpAffine(dark, band.picture, betweenCentres(toGrey).get_minor<2, 3>(0, 0),
               Size(cvFloor(dark.cols / step), GLYPH_HEIGHT + 2 * BAND_MARGIN), INTER_CUBIC | WARP_INVERSE_MAP,
               BORDER_REPLICATE);
    band.toSource = Matx33d::diag({1 / scale, 1 / scale, 1}) * toGrey;
    return band;
}

} // namespace cv::nick
