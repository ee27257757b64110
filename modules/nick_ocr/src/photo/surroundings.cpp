// SPDX-License-Identifier: Apache-2.0
#include "photo/surroundings.hpp"

#include "support/images/boxes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

constexpr double WHITE = 228; // the least level of paper on a scan; a camera makes it greyer

/// Whether it is like the paper, or lighter.
bool isPaper(const Vec3f& colour, const Vec3f& paper, float maxShade)
{
    return isLike(colour, paper, maxShade) || ColourDifference(colour, paper).lightness > 0.1;
}

/// A place right beyond one side of a quad, where the sheet would go on if that side were only a fold or a printed
/// band.
struct Beyond
{
    int side = -1; ///< -1 if the place is no such
    float depth = 0;

    Beyond(const Quad& quad, Point2f point)
    {
        constexpr float REACH = 0.2F; // of the page
        const auto depths =
            mapped(indices(4), [&](int i) { return inwardOf(sideDirection(quad, i)).dot(quad[i] - point); });
        const auto deepest = static_cast<int>(std::max_element(depths.begin(), depths.end()) - depths.begin());
        depth = depths[deepest];
        if (countIf(depths, [](float one) { return one > 0; }) == 1 && depth < -REACH * depths[(deepest + 2) % 4])
            side = deepest;
    }
};

/// Whether one of the two edges beside the side `cut` runs on past its corner, as far as `depth`.
bool hasEdgeBeside(const Scene& scene, const Outline& outline, int cut, float depth)
{
    constexpr float CLEAR = 0.6F;
    const auto runsOn = [&](int side, bool atItsEnd) {
        const std::vector<EdgePoint>& points = outline.sides[side].points;
        const Point2f corner = outline.corners[atItsEnd ? (side + 1) % 4 : side];
        const Point2f along = unit(corner - points[points.size() * (atItsEnd ? 3 : 1) / 4].place);
        const Point2f inward = inwardOf(atItsEnd ? along : -along);
        const int steps = cvCeil(depth);
        const auto isClear = [&](int step) {
            const Point2f point = corner + along * (step + 3);
            return countIf(indices(5), [&](int i) { return scene.edgeAt(point + inward * (i - 2), inward) > CLEAR; }) >
                   0;
        };
        return 3 * countIf(indices(steps), isClear) > 2 * steps;
    };
    return runsOn((cut + 3) % 4, true) || runsOn((cut + 1) % 4, false);
}

/// The largest angle, in degrees, between a side and the frame's nearest direction.
double tiltOf(const Quad& quad)
{
    double most = 0;
    for (size_t i = 0; i < 4; i++)
    {
        const Point2f side = quad[(i + 1) % 4] - quad[i];
        most = std::max(most, std::abs(std::remainder(fastAtan2(side.y, side.x), 90.0)));
    }
    return most;
}

/// Whether it has right angles, as everything on a scan has.
bool isRectangular(const Quad& quad)
{
    constexpr double MAX_COSINE = 0.02;
    for (size_t i = 0; i < 4; i++)
    {
        if (std::abs(sideDirection(quad, i).dot(unit(quad[(i + 3) % 4] - quad[i]))) > MAX_COSINE)
            return false;
    }
    return true;
}

/// Whether this print outside the outline runs as the page does, and is joined to it by paper or by an edge.
bool isAttached(const Scene& scene, const Candidate& candidate, const std::vector<Point2f>& polygon,
                const PrintSpot& spot)
{
    constexpr float DEEPEST_SHADE = 0.7F, EDGE = 7, CREASE = 4; // the last is the width of the side's own slope
    const Quad& quad = candidate.outline.corners;
    const auto isParallel = [&](int i) { return std::abs(sideDirection(quad, i).cross(spot.along)) < 0.35; };
    const Point2f nearest = *std::min_element(polygon.begin(), polygon.end(), [&](Point2f a, Point2f b) {
        return norm(a - spot.centre) < norm(b - spot.centre);
    });
    const auto isGap = [&](int step) {
        const Point pixel = scene.pixelOf(spot.centre + unit(nearest - spot.centre) * step);
        return scene.magnitudes(pixel) > EDGE || !isPaper(scene.background(pixel), candidate.paper, DEEPEST_SHADE);
    };
    const int steps = std::max(cvRound(norm(nearest - spot.centre) - CREASE), 1);
    const Beyond beyond(quad, spot.centre);
    return countIf(indices(4), isParallel) > 0 &&
           (countIf(indices(steps), isGap) <= std::min(steps / 3, 2) ||
            (beyond.side >= 0 && hasEdgeBeside(scene, candidate.outline, beyond.side, beyond.depth)));
}

/** The ink on the very same paper outside the outline, over that inside it; unless `anywhere`, only that right beyond a
side. This needs no lines, so it sees a drawing or a headline. */
double strayInk(const Scene& scene, const Candidate& candidate, bool anywhere)
{
    constexpr int DEEP = 50, EDGE = 9;
    constexpr float SAME = 0.09F, SPECKS = 600;
    const Mat1b inside = candidate.outline.mask(scene.ink.size()), ink = scene.ink > DEEP;
    std::vector<Point> outside;
    findNonZero(ink & ~dilated(inside, EDGE), outside);
    const auto isOnPaper = [&](Point pixel) {
        const ColourDifference difference(scene.background(pixel), candidate.paper);
        return std::abs(difference.lightness) < SAME && difference.hue < SAME / 2 &&
               (anywhere || Beyond(candidate.outline.corners, pixel).side >= 0);
    };
    return countIf(outside, isOnPaper) / (countNonZero(ink & inside) + double{SPECKS});
}

/// Whether a side is only the edge of a shadow: the sheet's own edge runs on past it, and so does paper with ink on it.
bool endsAtShadow(const Scene& scene, const Candidate& candidate)
{
    constexpr float DEEP = 0.15F, DEEPEST_SHADE = 1.2F, PLAIN = 3; // the first is a share of the background
    constexpr size_t NEAREST = 4, BAND = 24, MIN_INK = 12;
    const Quad& quad = candidate.outline.corners;
    const auto isShadow = [&](int i) {
        const Point2f outward = -inwardOf(sideDirection(quad, i));
        const std::vector<EdgePoint>& points = candidate.outline.sides[i].points;
        size_t paper = 0, ink = 0;
        for (size_t k = 0; k < BAND * points.size(); k++)
        {
            const Point2f place = points[k / BAND].place + outward * static_cast<int>(NEAREST + k % BAND);
            const Point pixel = scene.pixelOf(place);
            const Vec3f background = scene.background(pixel);
            if (!scene.holds(place) || scene.magnitudes(pixel) > PLAIN ||
                !isLike(background, candidate.paper, DEEPEST_SHADE))
                continue;
            paper++;
            ink += static_cast<float>(scene.ink(pixel)) > DEEP * (background[1] + 12) ? 1 : 0;
        }
        return ink >= MIN_INK && 3 * paper > 2 * BAND * points.size() &&
               hasEdgeBeside(scene, candidate.outline, i, BAND);
    };
    return countIf(indices(4), isShadow) > 0;
}

} // namespace

bool isLike(const Vec3f& colour, const Vec3f& paper, float maxShade)
{
    const ColourDifference difference(colour, paper);
    return difference.lightness > -maxShade && difference.hue < 0.13F + 0.12F * std::abs(difference.lightness);
}

bool isPartOfScan(const Scene& scene, const Candidate& candidate)
{
    // Shares of the frame, and degrees.
    constexpr double FILLS = 0.92, NEARLY_FILLS = 0.8, MAX_TILT = 1.6;
    constexpr float MARGIN = 8;
    const Quad& quad = candidate.outline.corners;
    const Vec3f& surround = candidate.surround;
    const double share = contourArea(quad) / static_cast<double>(scene.background.total());
    const Rect2f middle = layout::grown({Point2f(), Size2f(scene.background.size())}, -MARGIN, -MARGIN);
    const int atTheFrame =
        countIf(indices(4), [&](int i) { return !middle.contains((quad[i] + quad[(i + 1) % 4]) / 2); });
    return share > FILLS || ((share > NEARLY_FILLS || atTheFrame >= 2) && tiltOf(quad) < MAX_TILT) ||
           (isRectangular(quad) && ColourDifference(surround, candidate.paper).lightness > -0.03 &&
            norm(surround, NORM_INF) > WHITE);
}

std::optional<FoundPage> checkSurroundings(const Scene& scene, const Candidate& candidate,
                                           const std::vector<PrintSpot>& print)
{
    constexpr float OTHER_SHEET = 0.35F;
    const std::vector<Point2f> polygon = candidate.outline.polygon();
    const Quad& quad = candidate.outline.corners;
    const bool mayBeScan = isRectangular(quad) && tiltOf(quad) < (norm(candidate.paper, NORM_INF) > WHITE ? 3 : 0.25);
    FoundPage page{candidate.outline.scaled(scene.toPhoto), {}};
    int inside = 0, onPaper = 0, attached = 0;
    for (const PrintSpot& spot : print)
    {
        // A row that runs along the edge may be only the edge's own raggedness.
        const double depth = pointPolygonTest(polygon, spot.centre, true);
        inside += depth > 0 ? 1 : 0;
        if (depth > -2)
            continue;
        attached += mayBeScan || isAttached(scene, candidate, polygon, spot) ? 1 : 0;
        onPaper += isPaper(scene.background(scene.pixelOf(spot.centre)), candidate.paper, OTHER_SHEET) ? 1 : 0;
        const layout::Box box = layout::grown({spot.centre, Size2f()}, spot.radius, spot.radius);
        page.otherPrint.emplace_back(layout::Box(box.x * scene.toPhoto.x, box.y * scene.toPhoto.y,
                                                 box.width * scene.toPhoto.x, box.height * scene.toPhoto.y));
    }
    const int outside = static_cast<int>(page.otherPrint.size());
    if (attached >= (mayBeScan ? 2 : 4) || strayInk(scene, candidate, true) > (mayBeScan ? 0.01 : 0.6) ||
        strayInk(scene, candidate, false) > 0.025 || endsAtShadow(scene, candidate) || onPaper > 3 + inside / 2 ||
        outside > 10 + 3 * inside / 2)
        return {};
    page.hasNeighbour = onPaper >= 2;
    return page;
}

} // namespace cv::nick::photo
