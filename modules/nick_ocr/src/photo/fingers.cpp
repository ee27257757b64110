// SPDX-License-Identifier: Apache-2.0
#include "photo/fingers.hpp"

#include "support/images/boxes.hpp"
#include "support/images/depth.hpp"
#include "support/images/grids.hpp"
#include "support/images/host.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {

namespace {

// As shares of the light, how far paper varies, and how deep a crease of the skin is at most.
constexpr double PLAIN = 0.07, CREASE = 0.3;

Mat1b largestPatchOf(const Mat1b& mask)
{
    Mat1i labels, boxes;
    Mat centres;
    if (connectedComponentsWithStats(mask, labels, boxes, centres) < 2)
        return mask;
    Point largest;
    minMaxLoc(boxes.col(CC_STAT_AREA).rowRange(1, boxes.rows), nullptr, nullptr, nullptr, &largest);
    return labels == largest.y + 1;
}

/// The areas of one tone that reach any of the `seeds`.
Mat1b plainAround(const Mat1b& ground, const Mat1b& seeds, double tolerance)
{
    Mat1b reached = Mat1b::zeros(ground.size() + Size(2, 2));
    const Mat1b inner = reached(Rect(Point(1, 1), ground.size()));
    std::vector<Point> points;
    findNonZero(seeds, points);
    for (const Point& seed : points)
    {
        if (inner(seed) == 0)
            floodFill(ground, reached, seed, 0, nullptr, tolerance, tolerance,
                      4 | 255 << 8 | FLOODFILL_FIXED_RANGE | FLOODFILL_MASK_ONLY);
    }
    return inner;
}

/// The finger inside `mask` with its shadow, but without the marks that lie on the page beside it.
Mat1b fingerIn(const Mat1b& grey, const Mat1b& mask, double paper, int stroke)
{
    Mat1b ground;
    morphologyEx(grey, ground, MORPH_CLOSE, Mat1b(stroke, stroke, uchar{1}));
    const Mat1b isOdd = abs(ground - paper) > PLAIN * paper;
    Mat1b body = largestPatchOf(isOdd & mask);
    if (countNonZero(body) == 0)
        return body;
    const int skin = percentile(ground, 0.5, body);
    const Mat1b isSkin = abs(ground - skin) < 2 * PLAIN * paper;
    const Mat1b isSolid = plainAround(ground, isOdd & ~mask & ~dilated(isSkin, 3), PLAIN * paper / 2) & isOdd;
    const Mat1b isInk = (grey < (1 - CREASE) * ground) | (grey < skin / 2.0) |
                        ((grey < (1 - PLAIN) * ground) & (ground > (paper + skin) / 2));
    return mask & dilated(body, 5) & ~dilated(isInk, 5) & ~(isSolid & ~isSkin);
}

} // namespace

void eraseFinger(InputOutputArray page, const Polygon& finger)
{
    constexpr double LARGEST = 0.04;                              // of the page's area
    const int stroke = (page.cols() + page.rows()) / 400 * 2 + 3; // wider than one
    const auto margin = static_cast<float>(2 * stroke);
    const Rect area = Rect(layout::grown(boundingRect(finger), margin, margin)) & Rect(Point(), page.size());
    if (area.empty())
        return;
    Mat1b mask = Mat1b::zeros(area.size());
    fillConvexPoly(mask, mapped(finger, [&](Point2f point) { return Point(point) - area.tl(); }), 255);
    if (countNonZero(mask) > LARGEST * static_cast<double>(page.total()) || countNonZero(~mask) == 0)
        return;
    Mat part = page.isUMat() ? download(page.getUMat()(area)) : page.getMat()(area);
    const Mat1b grey = greyPicture(toEightBitPicture(part));
    const Mat1b isPaper = ~mask & (grey >= percentile(grey, 0.4, ~mask));
    part.setTo(mean(part, isPaper), fingerIn(grey, mask, mean(grey, isPaper)[0], stroke));
    if (page.isUMat())
        part.copyTo(page.getUMat()(area));
}

} // namespace cv::nick::photo
