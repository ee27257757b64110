// SPDX-License-Identifier: Apache-2.0
#include "photo/sheet.hpp"

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

constexpr float MIN_SUPPORT = 0.45F; // the mean evidence for an edge that is in sight

/// Clockwise, and with the corners that are folded over or that the frame cuts off. It adds those to `filled`.
std::vector<Point2f> hullOf(const std::vector<Point>& contour, Mat1b& filled)
{
    constexpr double SQUARE = 0.9, KINK = 0.5; // the sines of the turns between two sides, and at each end of a fold
    const Size frame = filled.size();
    std::vector<Point2f> hull;
    convexHull(mapped(contour, [](Point point) { return Point2f(point) + Point2f(0.5F, 0.5F); }), hull);
    approxPolyDP(std::vector(hull), hull, Labels::RIM / 2, true);
    if (contourArea(hull, true) < 0)
        std::reverse(hull.begin(), hull.end());
    const Rect2f inner(Point2f(Labels::RIM, Labels::RIM), Size2f(frame) - Size2f(2 * Labels::RIM, 2 * Labels::RIM));
    std::vector<Point2f> whole;
    for (size_t i = 0; i < hull.size(); i++)
    {
        const auto at = [&](size_t step) { return hull[(i + step) % hull.size()]; };
        const Ray before{at(1), unit(at(1) - at(0))}, after{at(2), unit(at(3) - at(2))};
        whole.push_back(at(1));
        const Point2f cut = at(2) - at(1);
        const bool isFold =
            norm(cut) > 4 * Labels::RIM && std::min(before.along.cross(unit(cut)), unit(cut).cross(after.along)) > KINK;
        // Sides that meet at about a right angle, and no further off than they are seen to run.
        if ((isFold || !inner.contains((at(1) + at(2)) / 2)) && before.along.cross(after.along) > SQUARE &&
            before.crossing(after) < norm(at(1) - at(0)) && -after.crossing(before) < norm(at(3) - at(2)))
        {
            whole.push_back(before.at(before.crossing(after)));
            fillConvexPoly(filled, std::vector<Point>{at(1), whole.back(), at(2)}, 255);
        }
    }
    return whole;
}

Quad largestQuadIn(const std::vector<Point2f>& hull)
{
    Quad best{};
    double largest = 0;
    for (auto a = hull.begin(); a != hull.end(); ++a)
    {
        for (auto c = a + 1; c != hull.end(); ++c)
        {
            const auto isLower = [&](Point2f p, Point2f q) { return (*c - *a).cross(p - q) < 0; };
            const auto [b, d] = std::minmax_element(hull.begin(), hull.end(), isLower);
            if (const double area = (*c - *a).cross(*d - *b); area > largest)
            {
                largest = area;
                best = {*a, *b, *c, *d};
            }
        }
    }
    return best;
}

Quad withRim(const Quad& core, float rim)
{
    Quad quad = core;
    for (size_t i = 0; i < 4; i++)
        quad[i] += (sideDirection(core, (i + 3) % 4) - sideDirection(core, i)) * rim;
    return quad;
}

Quad fromTopLeft(Quad quad)
{
    const auto rightward =
        mapped(indices(4), [&](int i) { return unit(sideDirection(quad, i) - sideDirection(quad, (i + 2) % 4)).x; });
    const auto top = std::max_element(rightward.begin(), rightward.end()) - rightward.begin();
    std::rotate(quad.begin(), quad.begin() + top, quad.end());
    return quad;
}

/// A side that lies beyond the frame is moved onto it.
Quad cutAtFrame(Quad quad, Size2f frame)
{
    for (size_t i = 0; i < 4; i++)
    {
        Point2f &from = quad[i], &to = quad[(i + 1) % 4];
        for (const auto& [axis, end] : {std::pair(&Point2f::x, frame.width), {&Point2f::y, frame.height}})
        {
            if (std::max(from.*axis, to.*axis) < 0 || std::min(from.*axis, to.*axis) > end)
                from.*axis = to.*axis = std::clamp(from.*axis, 0.F, end);
        }
    }
    return quad;
}

} // namespace

Sheet sheetAround(const Scene& scene, const std::vector<Point>& core)
{
    constexpr double MIN_AGREEMENT = 0.85; // the share of the sheet on which its edges and the network agree
    const Size frame = scene.background.size();
    Mat1b filled = Mat1b::zeros(frame);
    fillPoly(filled, std::vector<std::vector<Point>>{core}, 255);
    const Quad guess = cutAtFrame(withRim(largestQuadIn(hullOf(core, filled)), Labels::RIM), frame);
    if (isPlausible(guess, frame))
    {
        const Outline outline = traceAround(scene, fromTopLeft(guess), filled);
        const Mat1b inside = outline.mask(frame), seen = dilated(filled, 2 * cvRound(Labels::RIM) - 1);
        double support = 0;
        for (const Side& side : outline.sides)
            support += side.support / 4;
        const auto isAtFrame = [&](int i) {
            return scene.runsAlongFrame(outline.corners[i], outline.corners[(i + 1) % 4], 1.5F * Labels::RIM);
        };
        if (isPlausible(outline.corners, frame) && support >= MIN_SUPPORT && countIf(indices(4), isAtFrame) < 2 &&
            countNonZero(inside & seen) >= MIN_AGREEMENT * countNonZero(inside | seen))
            return {outline, filled, inside, true};
    }
    Quad around;
    minAreaRect(core).points(around.data());
    const Outline outline{
        fromTopLeft(cutAtFrame(withRim(around, 1.5F * Labels::RIM), frame)), {}, {Point2f(), Size2f(frame)}};
    return {outline, filled, outline.mask(frame), false};
}

std::vector<Sheet> partsOf(const Scene& scene, const Sheet& sheet)
{
    const int rim = cvRound(Labels::RIM), wide = 2 * rim + 1;
    const Mat1b core = eroded(sheet.inside, wide);
    const Scalar desk = mean(scene.background, dilated(sheet.inside, wide) & ~dilated(sheet.inside, rim));
    Mat1b unlike;
    Mat3b apart;
    absdiff(scene.plain, desk, apart);
    cvtColor(apart, unlike, COLOR_BGR2GRAY);
    const double paper = percentile(unlike, 0.5, core);
    if (!sheet.isTraced || paper < UNLIKE)
        return {sheet};
    // The network sees a wider gap by itself, and the shadow of a gutter is wider too.
    const Mat1b isWide = opened(unlike < 0.85 * paper, {rim, rim});
    Mat1b cut = core.clone();
    std::vector<std::vector<Point>> gaps, cores;
    findContours((unlike < paper / 3) & sheet.inside & ~isWide, gaps, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    for (const std::vector<Point>& gap : gaps)
    {
        // A rule that is printed on the sheet stops short of its edges.
        const Size2f size = minAreaRect(gap).size;
        const auto ends = filtered(gap, [&](Point point) { return core(point) == 0; });
        if (std::min(size.width, size.height) < Labels::RIM * 2 && !ends.empty() &&
            norm(Point(boundingRect(ends).size())) > 2 * wide)
            polylines(cut, gap, true, 0, wide);
    }
    findContours(cut, cores, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    if (cores.size() < 2)
        return {sheet};
    const std::vector<Sheet> parts =
        mapped(cores, [&](const std::vector<Point>& own) { return sheetAround(scene, own); });
    const auto isSheet = [&](const Sheet& part) {
        return part.isTraced && countNonZero((scene.labels.letters > Labels::LIKELY) & eroded(part.inside, wide)) > 0;
    };
    return std::all_of(parts.begin(), parts.end(), isSheet) ? parts : std::vector{sheet};
}

} // namespace cv::nick::photo
