// SPDX-License-Identifier: Apache-2.0
#include "photo/outline.hpp"

#include <optional>

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

constexpr float STEP = 4; // between the points of a side, in the scene's pixels

/// The middle of the edge's gradient, to a fraction of a pixel.
Point2f centred(const Scene& scene, Point2f point, Point2f inward)
{
    const Point2f pixel = Point2f(scene.pixelOf(point)) + Point2f(0.5F, 0.5F);
    float sum = 1e-3F, moment = 0;
    for (int i = -2; i <= 2; i++)
    {
        const Point at = scene.pixelOf(pixel + inward * i);
        const float gradient = scene.gradients(at).dot(inward);
        sum += gradient * gradient;
        moment += gradient * gradient * inward.dot(Point2f(at) + Point2f(0.5F, 0.5F) - point);
    }
    return point + inward * (moment / sum);
}

/// The path with the most evidence and the least sideways movement, by dynamic programming. Its ends may move by
/// `slack`. The `doubts`, if there are any, count against a pixel's evidence.
Side traceSide(const Scene& scene, Point2f from, Point2f to, float slack, const Mat1f& doubts)
{
    // The evidence that each pixel of sideways movement costs; less follows deeper curls, but also more of the clutter.
    // A point outside the picture has UNSEEN.
    constexpr float SWERVE = 0.16F, UNSEEN = 0.35F;
    constexpr float MAX_BULGE = 0.13F; // of the side's length
    constexpr int MAX_SWERVE = 3;
    const auto length = static_cast<float>(norm(to - from));
    const int count = std::max(cvRound(length / STEP), 2), reach = cvRound(slack + MAX_BULGE * length);
    const Point2f inward = inwardOf(unit(to - from));
    const auto placeOf = [&](int i, int column) {
        return from + (to - from) * ((static_cast<float>(i) + 0.5F) / static_cast<float>(count)) +
               inward * (column - reach - MAX_SWERVE);
    };
    Side side;
    side.isFrame = scene.runsAlongFrame(from, to, Labels::RIM / 2);
    Mat1f totals(count, 2 * (reach + MAX_SWERVE) + 1, -1e6F);
    const auto bestBefore = [&](int i, int column) {
        std::pair best(-HUGE_VALF, column);
        for (int swerve = -MAX_SWERVE; swerve <= MAX_SWERVE; swerve++)
        {
            const float total = totals(i - 1, column + swerve) - SWERVE * static_cast<float>(std::abs(swerve));
            best = total > best.first ? std::pair(total, column + swerve) : best;
        }
        return best;
    };
    for (int i = 0; i < count; i++)
    {
        const int room = side.isFrame ? 0 : std::min(cvRound(slack) + MAX_SWERVE * std::min(i, count - 1 - i), reach);
        for (int offset = -room; offset <= room; offset++)
        {
            const int column = offset + reach + MAX_SWERVE;
            const Point2f place = placeOf(i, column);
            const bool isEnd = i == 0 || i == count - 1;
            const float doubt = doubts.empty() ? 0 : doubts(scene.pixelOf(place));
            totals(i, column) = (!scene.holds(place) ? UNSEEN
                                 : doubt < 1         ? scene.edgeAt(place, inward) - doubt
                                                     : -1) +
                                (i > 0 ? bestBefore(i, column).first : 0) -
                                (isEnd ? SWERVE / 2 * static_cast<float>(std::abs(offset)) : 0);
        }
    }
    side.points.resize(count);
    int column =
        static_cast<int>(std::max_element(totals[count - 1], totals[count - 1] + totals.cols) - totals[count - 1]);
    for (int i = count - 1; i >= 0; i--)
    {
        const Point2f place = placeOf(i, column);
        const bool isSeen = scene.holds(place) && !side.isFrame;
        const float evidence = isSeen ? scene.edgeAt(place, inward) : 0;
        side.points[i] = {evidence > UNSEEN ? centred(scene, place, inward) : place, evidence};
        side.support += isSeen ? evidence : side.isFrame ? 0.55F : UNSEEN;
        if (const auto before = i > 0 ? bestBefore(i, column) : std::pair(0.F, column); before.second != column)
        {
            side.support -= SWERVE / 2 * static_cast<float>(std::abs(before.second - column));
            column = before.second;
        }
    }
    side.support /= static_cast<float>(count);
    return side;
}

/// The direction of a side near one of its ends. Where the edge is hidden there, the points further on decide.
Ray tangentAt(const Side& side, Point2f end, const Ray& chord)
{
    constexpr float BLUNT = 5, FADING = 16; // pixels that the corner has rounded, and over which a point's weight falls
    const Point2f inward = inwardOf(chord.along);
    Matx22d normal;
    Vec2d right;
    for (const EdgePoint& point : side.points)
    {
        const double distance = (point.place - end).dot(chord.along);
        const double weight = (std::pow(point.evidence, 6) + 1e-7) / (1 + std::pow(std::abs(distance) / FADING, 4));
        if (std::abs(distance) < BLUNT)
            continue;
        normal += weight * Matx22d(1, distance, distance, distance * distance);
        right += weight * (point.place - end).dot(inward) * Vec2d(1, distance);
    }
    normal(1, 1) += 2 * normal(0, 0);
    const Vec2d fit = normal.solve(right, DECOMP_LU);
    return {end + inward * fit[0], chord.along + inward * fit[1]};
}

Outline trace(const Scene& scene, const Quad& corners, float slack, const Mat1f& doubts)
{
    Outline outline{corners, {}, {Point2f(), Size2f(scene.plain.size())}};
    for (size_t i = 0; i < 4; i++)
        outline.sides[i] = traceSide(scene, corners[i], corners[(i + 1) % 4], slack, doubts);
    return outline;
}

using Spots = std::array<std::optional<Point2f>, 4>;

/// The corner that the network sees nearest to each of the quad's, if one is in sight beside the sheet's core.
Spots spotsNear(const Scene& scene, const Quad& quad, const Mat1f& fromCore)
{
    const Mat1b& odds = scene.labels.corner;
    const double reach = arcLength(quad, true) / 100; // at which a corner is half as likely to be the quad's
    std::vector<Point> places;
    findNonZero((odds > Labels::POSSIBLE) & (fromCore < 3 * Labels::RIM) & (scene.labels.finger < Labels::POSSIBLE),
                places);
    Spots spots;
    for (size_t i = 0; i < 4 && !places.empty(); i++)
    {
        // The paper does not reach a corner that is folded over.
        const Point2f inward = sideDirection(quad, i) - sideDirection(quad, (i + 3) % 4);
        if (scene.labels.sheet(scene.pixelOf(quad[i] + inward * Labels::RIM)) < Labels::POSSIBLE)
            continue;
        const auto likelihood = [&](Point place) {
            return odds(place) / (1 + std::pow(norm(Point2f(place) - quad[i]) / reach, 2));
        };
        Point2f spot = *std::max_element(places.begin(), places.end(),
                                         [&](Point a, Point b) { return likelihood(a) < likelihood(b); });
        if (norm(spot - quad[i]) >
            std::min({5 * reach, norm(spot - quad[(i + 1) % 4]), norm(spot - quad[(i + 3) % 4])}))
            continue;
        for (int round = 0; round < 3; round++) // towards the middle of the spot
        {
            Mat1f around;
            getRectSubPix(odds, Size(11, 11), spot, around, CV_32F);
            const Moments mass = moments(around.mul(around));
            spot += Point2f(Point2d(mass.m10, mass.m01) / mass.m00) - Point2f(5, 5);
        }
        // The frame cuts a spot short, and its corner may lie outside.
        if (scene.holds(spot - Point2f(2, 2)) && scene.holds(spot + Point2f(3, 3)))
            spots[i] = spot + Point2f(0.5F, 0.5F);
    }
    return spots;
}

/// Edges tell a corner more exactly than the network, unless they bend towards it, as at the gutter of a book.
Quad meetingPoints(const Outline& outline, const Spots& spots)
{
    constexpr float FURTHEST = 60, AGREED = 3; // from the guess, and from the network's corner
    constexpr double STRAIGHT = 0.03;          // radians between a side's end and its chord
    Quad corners = outline.corners;
    for (size_t i = 0; i < 4; i++)
    {
        const Point2f corner = outline.corners[i];
        const Ray before =
            tangentAt(outline.sides[(i + 3) % 4], corner, {corner, unit(corner - outline.corners[(i + 3) % 4])});
        const Ray after = tangentAt(outline.sides[i], corner, {corner, unit(outline.corners[(i + 1) % 4] - corner)});
        const Point2f met = before.at(before.crossing(after)), expected = spots[i].value_or(corner);
        const auto isStraight = [&](const Ray& side, size_t end) {
            return std::abs(unit(side.along).cross(unit(met - outline.corners[end % 4]))) < STRAIGHT;
        };
        const bool isSound = isStraight(before, i + 3) && isStraight(after, i + 1);
        corners[i] = norm(met - expected) < (spots[i] && !isSound ? AGREED : FURTHEST) ? met : expected;
    }
    return corners;
}

} // namespace

std::vector<Point2f> Outline::polygon() const
{
    std::vector<Point2f> all;
    for (size_t i = 0; i < 4; i++)
    {
        all.push_back(corners[i]);
        for (const EdgePoint& point : sides[i].points)
            all.push_back(point.place);
    }
    return all;
}

Mat1b Outline::mask(Size frame) const
{
    Mat1b inside = Mat1b::zeros(frame);
    fillPoly(inside, std::vector<std::vector<Point>>{mapped(polygon(), [](Point2f point) { return Point(point); })},
             255);
    return inside;
}

Outline Outline::scaled(Point2f factors, Point2f shift) const
{
    Outline result = *this;
    const auto scale = [&](Point2f& point) { point = Point2f(point.x * factors.x, point.y * factors.y) + shift; };
    std::for_each(result.corners.begin(), result.corners.end(), scale);
    std::array ends{photo.tl(), photo.br()};
    std::for_each(ends.begin(), ends.end(), scale);
    result.photo = {ends[0], ends[1]};
    for (Side& side : result.sides)
    {
        for (EdgePoint& point : side.points)
            scale(point.place);
    }
    return result;
}

Outline traceBetween(const Scene& scene, const Quad& guess)
{
    return trace(scene, guess, 2, {});
}

Outline traceAround(const Scene& scene, const Quad& guess, const Mat1b& core)
{
    constexpr float ROUGH = 14, UNSURE = 0.2F;
    // The edge is expected at the rim's distance from the core, and is ruled out at 2.5 times that.
    Mat1f doubts;
    distanceTransform(~core, doubts, DIST_L2, DIST_MASK_3);
    const Spots spots = spotsNear(scene, guess, doubts);
    Quad corners = guess;
    for (size_t i = 0; i < 4; i++)
        corners[i] = spots[i].value_or(guess[i]);
    doubts = (doubts - Labels::RIM) / (1.5F * Labels::RIM);
    doubts = doubts.mul(doubts);
    // It may lie further out where the network is unsure, but not beside another sheet.
    const Mat1b isUnsure = dilated(scene.labels.sheet > Labels::POSSIBLE, 5) &
                           ~dilated((scene.labels.core > Labels::LIKELY) & ~core, 4 * cvRound(Labels::RIM) + 1);
    Mat(min(doubts, UNSURE)).copyTo(doubts, isUnsure & ~core);
    doubts.setTo(1, eroded(core, 5));
    Outline outline = trace(scene, meetingPoints(trace(scene, corners, ROUGH, doubts), spots), 3, doubts);
    outline.corners = meetingPoints(outline, spots);
    return outline;
}

} // namespace cv::nick::photo
