// SPDX-License-Identifier: Apache-2.0
#include "photo/extras.hpp"

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

/// The small rectangles of one colour that lie across the edge of a sheet. A tab may be too small for the network to
/// see.
std::vector<Contour> thingsAcross(const Scene& scene, const Mat1b& inside)
{
    // In levels: how far the colour may vary, and the least gradient around it. A band of a shadow has none.
    constexpr int SAME_COLOUR = 12, SHARP = 4;
    constexpr double FILLED = 0.85; // of the rectangle around it
    constexpr int OF_SHEETS = 16;   // they are at least this many times as large
    // The outline may have followed a tab part of the way, and the flat page has no such bump.
    constexpr int BUMP = 21;
    const Mat1b body = dilated(eroded(inside, BUMP), BUMP);
    const Mat1b isWellInside = eroded(body, 3), isWellOutside = ~dilated(body, 3);
    const int largest = countNonZero(inside) / OF_SHEETS;
    Mat1b filled = Mat1b::zeros(inside.size() + Size(2, 2));
    const Mat1b seen = filled(Rect(Point(1, 1), inside.size()));
    std::vector<Point> seeds;
    findNonZero(isWellInside & ~eroded(body, 5), seeds);
    std::vector<Contour> things;
    for (const Point& seed : seeds)
    {
        if (seen(seed) != 0)
            continue;
        Rect box;
        const int area =
            floodFill(Mat(scene.background), filled, seed, 0, &box, Scalar::all(SAME_COLOUR), Scalar::all(SAME_COLOUR),
                      FLOODFILL_MASK_ONLY | FLOODFILL_FIXED_RANGE | 4 | 255 << 8);
        const Mat1b own = seen(box) == 255;
        seen(box).setTo(1, own);
        if (area > largest || countNonZero(own & isWellOutside(box)) < WORD / 4 ||
            countNonZero(own & isWellInside(box)) < WORD / 4 ||
            mean(scene.labels.finger(box), own)[0] > Labels::CONCEIVABLE)
            continue;
        std::vector<Contour> rims;
        findContours(own, rims, RETR_EXTERNAL, CHAIN_APPROX_NONE, box.tl());
        // Writing makes holes in it, and notches.
        Contour hull;
        convexHull(rims[0], hull);
        if (contourArea(hull) > FILLED * minAreaRect(hull).size.area() && 2 * area > contourArea(hull) &&
            quantileOf(mapped(rims[0], [&](Point point) { return norm(scene.gradients(point)); }), 0.3) > SHARP)
            things.push_back(rims[0]);
    }
    return things;
}

} // namespace

std::vector<Contour> patchesOf(const Mat1b& mask, double leastArea)
{
    std::vector<Contour> contours;
    findContours(mask, contours, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    return filtered(contours, [=](const Contour& contour) { return contourArea(contour) >= leastArea; });
}

std::vector<Contour> riskyEdgesOf(const Scene& scene, const Sheet& sheet)
{
    const Mat1b isNearPrint = dilated(scene.labels.letters > Labels::POSSIBLE, 5);
    std::vector<Contour> edges;
    for (const Side& side : sheet.outline.sides)
    {
        const auto isRisky = [&](const EdgePoint& point) {
            return !side.isFrame && point.evidence < Side::CLEAR && isNearPrint(scene.pixelOf(point.place)) != 0;
        };
        const Contour risky =
            mapped(filtered(side.points, isRisky), [](const EdgePoint& point) { return Point(point.place); });
        if (!risky.empty())
            edges.push_back(risky);
    }
    return edges;
}

std::vector<Contour> extrasOf(const Scene& scene, const Mat1b& inside)
{
    constexpr double UNLIKE = 30; // levels
    const Labels& labels = scene.labels;
    Mat1f distances;
    distanceTransform(~inside, distances, DIST_L2, DIST_MASK_3);
    const auto comesWithin = [&](const Contour& patch, float rims) {
        return countIf(patch, [&](Point point) { return distances(point) <= rims * Labels::RIM; }) > 0;
    };
    const auto isWithinFrame = [&](const Rect& box) {
        return box.x > 0 && box.y > 0 && box.br().x < inside.cols && box.br().y < inside.rows;
    };
    const Mat1b isBeyond = distances > Labels::RIM / 2, letters = labels.letters > Labels::POSSIBLE;
    const Mat1b things = ((labels.attached > Labels::POSSIBLE) & ~eroded(inside, 3)) |
                         ((labels.core > Labels::LIKELY) & isBeyond) |
                         (letters & isBeyond & (labels.sheet + labels.attached > Labels::CONCEIVABLE));
    std::vector<Contour> extras = filtered(patchesOf(things, WORD / 4.0), [&](const Contour& patch) {
        const Rect box = boundingRect(patch);
        // Print on what may well be paper stays even if it lies further off.
        const int print = countNonZero((labels.letters(box) > Labels::LIKELY) &
                                       (labels.sheet(box) + labels.attached(box) > Labels::POSSIBLE));
        return comesWithin(patch, print > 0 ? Scene::SIDE / 4.F / Labels::RIM : 2) &&
               (contourArea(patch) >= 4 * WORD || countNonZero(letters(box)) > 0 ||
                countNonZero(labels.attached(box) > Labels::SURE) > 0);
    });
    // Print beside a sheet stays too, unless it is on the desk itself, or runs out of the picture as a facing page
    // does.
    const Scalar desk = mean(scene.background, isBeyond & (distances < 4 * Labels::RIM));
    const int gap = 2 * cvRound(Labels::RIM) + 1;
    for (const Contour& patch : patchesOf(dilated(letters & isBeyond, 2 * gap + 1), 0))
    {
        const Rect box = boundingRect(patch);
        std::vector<Point> print;
        findNonZero((letters & isBeyond)(box), print);
        print = mapped(print, [&](Point point) { return point + box.tl(); });
        if (isWithinFrame(box) &&
            norm(mean(scene.background(box), letters(box) & isBeyond(box)) - desk, NORM_INF) > UNLIKE &&
            comesWithin(print, 4) && countNonZero((labels.letters(box) > Labels::LIKELY) & isBeyond(box)) > 0)
            convexHull(print, extras.emplace_back());
    }
    // A large picture can pass for the desk. The paper around it still goes on from the sheet, and ends within the
    // frame.
    const Scalar paper = mean(scene.background, inside & ~eroded(inside, gap));
    Mat1b isPaper;
    inRange(scene.background, paper - Scalar::all(UNLIKE), paper + Scalar::all(2 * UNLIKE), isPaper);
    for (const Contour& patch : patchesOf(isPaper & isBeyond, 4 * WORD))
    {
        const auto isFar = [&](Point point) { return distances(point) > Scene::SIDE / 8.F; };
        if (isWithinFrame(boundingRect(patch)) && comesWithin(patch, 1) && countIf(patch, isFar) > 0)
            extras.push_back(patch);
    }
    return joined(std::vector{extras, thingsAcross(scene, inside)});
}

} // namespace cv::nick::photo
