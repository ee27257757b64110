// SPDX-License-Identifier: Apache-2.0
#include "photo/extras.hpp"

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

/// Whether it and the pixels around it have one colour, so that there is nothing to keep, whatever the network sees.
bool isBlank(const Scene& scene, const Rect& box)
{
    constexpr double NOISE = 2; // levels
    Scalar colour, deviation;
    meanStdDev(scene.plain((box - Point(1, 1) + Size(2, 2)) & Rect(Point(), scene.plain.size())), colour, deviation);
    return norm(deviation, NORM_INF) < NOISE;
}

} // namespace

std::vector<Contour> patchesOf(const Mat1b& mask, double leastArea)
{
    std::vector<Contour> contours;
    findContours(mask, contours, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    return filtered(contours, [=](const Contour& contour) { return contourArea(contour) >= leastArea; });
}

std::vector<Contour> marginsOf(const Scene& scene, const Sheet& sheet)
{
    const Labels& labels = scene.labels;
    const Mat1b isOwn = dilated(sheet.core, 2 * cvRound(Labels::RIM) + 3) & (labels.sheet > Labels::POSSIBLE);
    const Mat1b isPrint = (labels.letters > Labels::POSSIBLE) & ~eroded(sheet.inside, 7);
    const Mat1b isCut = (labels.sheet > Labels::SURE) & ~dilated(sheet.inside, 3);
    return patchesOf(isOwn & (isPrint | isCut), 0);
}

std::vector<Contour> extrasOf(const Scene& scene, const Mat1b& inside)
{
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
    std::vector<Contour> extras = filtered(patchesOf(things, 0), [&](const Contour& patch) {
        const Rect box = boundingRect(patch);
        // Print on what may well be paper stays even if it lies further off.
        const int print = countNonZero((labels.letters(box) > Labels::LIKELY) &
                                       (labels.sheet(box) + labels.attached(box) > Labels::POSSIBLE));
        return !isBlank(scene, box) && comesWithin(patch, print > 0 ? Scene::SIDE / 4.F / Labels::RIM : 2) &&
               (contourArea(patch) >= 4 * WORD || countNonZero(letters(box)) > 0 ||
                countNonZero(labels.attached(box) > Labels::POSSIBLE) > 0);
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
    return extras;
}

} // namespace cv::nick::photo
