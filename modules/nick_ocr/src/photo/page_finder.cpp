// SPDX-License-Identifier: Apache-2.0
#include "photo/page_finder.hpp"

#include "photo/proposals.hpp"
#include "photo/surroundings.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

/// The frame may stand for a side only if the edges beside it run right up to it.
bool meetsFrameSoundly(const Outline& outline)
{
    const auto isClear = [](auto from, auto to) {
        constexpr std::ptrdiff_t POINTS = 8;
        return 2 * std::count_if(from, from + std::min(POINTS, to - from),
                                 [](const EdgePoint& point) { return point.evidence > 0.6F; }) >
               POINTS;
    };
    const std::vector<int> frames = filtered(indices(4), [&](int i) { return outline.sides[i].isFrame; });
    if (frames.size() != 1)
        return frames.empty();
    const std::vector<EdgePoint>&before = outline.sides[(frames[0] + 3) % 4].points,
          &after = outline.sides[(frames[0] + 1) % 4].points;
    return isClear(before.rbegin(), before.rend()) && isClear(after.begin(), after.end());
}

/// Scores an outline. A page has clear edges, is large, and is mostly of one light colour that reaches to those edges.
Candidate scoreOutline(const Scene& scene, const Outline& outline)
{
    constexpr int GRID = 12;
    constexpr float RIM = 4, SHADE = 0.45F, MIN_SIDE_SUPPORT = 0.36F;
    Candidate candidate{outline};
    const Quad& quad = outline.corners;
    if (!isPlausible(quad, scene.background.size()) || !meetsFrameSoundly(outline))
        return candidate;
    std::vector<Vec3f> inside, rim, outside;
    for (int i = 0; i < GRID * GRID; i++)
    {
        const int row = i / GRID;
        const double x = (i % GRID + 0.5) / GRID, y = (row + 0.5) / GRID;
        const Point2f point = (quad[0] * (1 - x) + quad[1] * x) * (1 - y) + (quad[3] * (1 - x) + quad[2] * x) * y;
        inside.emplace_back(scene.background(scene.pixelOf(point)));
    }
    double product = 1;
    for (size_t i = 0; i < 4; i++)
    {
        const Side& side = outline.sides[i];
        product *= side.support < MIN_SIDE_SUPPORT ? 0 : side.support;
        const Point2f inward = inwardOf(sideDirection(quad, i)) * RIM;
        for (size_t k = 1; k < side.points.size(); k += 3)
        {
            rim.emplace_back(scene.background(scene.pixelOf(side.points[k].place + inward)));
            if (const Point2f beyond = side.points[k].place - 2 * inward; scene.holds(beyond))
                outside.emplace_back(scene.background(scene.pixelOf(beyond)));
        }
    }
    candidate.paper = medianColour(inside);
    candidate.surround = medianColour(outside);
    candidate.support = static_cast<float>(std::pow(product, 0.25));
    const auto shareOfPaper = [&](const std::vector<Vec3f>& colours) {
        const auto isAlike = [&](const Vec3f& colour) {
            return isLike(colour, candidate.paper, SHADE) && isLike(candidate.paper, colour, SHADE);
        };
        return countIf(colours, isAlike) / static_cast<double>(colours.size());
    };
    const double whiteness = std::min({candidate.paper[0], candidate.paper[1], candidate.paper[2]}) / 255;
    candidate.score = static_cast<float>(
        candidate.support * std::pow(contourArea(quad) / static_cast<double>(scene.background.total()), 0.17) *
        std::pow(shareOfPaper(inside) * (0.2 + shareOfPaper(rim)), 0.3) * std::pow(whiteness + 0.1, 0.25));
    return candidate;
}

std::vector<Candidate> candidatesIn(const Scene& scene)
{
    constexpr float MIN_SUPPORT = 0.6F;
    std::array<std::vector<Quad>, 2> proposals;
    parallel_for_(Range(0, 2), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
            proposals[i] = i == 0 ? quadsOfLines(scene) : quadsOfPatches(scene);
    });
    std::vector<Quad> quads = proposals[0];
    for (const Quad& quad : proposals[1])
    {
        if (countIf(quads, [&](const Quad& other) { return areAlike(quad, other, 7); }) == 0)
            quads.push_back(quad);
    }
    std::vector<Candidate> candidates(quads.size());
    parallel_for_(Range(0, static_cast<int>(quads.size())), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
            candidates[i] = scoreOutline(scene, traceNear(scene, quads[i]));
    });
    candidates = filtered(candidates, [](const Candidate& one) { return one.support >= MIN_SUPPORT; });
    sortBy(candidates, [](const Candidate& one) { return -one.score; });
    return candidates;
}

/// Whether `whole` holds `part`, and its edges are in sight wherever it goes beyond that.
bool encloses(const Candidate& whole, const Candidate& part)
{
    constexpr float ON_THE_SIDE = 3.5F;
    const float clear = 0.83F * part.support;
    const std::vector<Point2f> inner = part.outline.polygon(), outer = whole.outline.polygon();
    const auto isClear = [&](const Side& side) {
        float sum = 0;
        for (const EdgePoint& point : side.points)
            sum += pointPolygonTest(inner, point.place, true) < -ON_THE_SIDE ? point.evidence - clear : 0;
        return sum > -clear;
    };
    const auto isHeld = [&](Point2f corner) { return pointPolygonTest(outer, corner, true) > -2 * ON_THE_SIDE; };
    return contourArea(outer) > 1.015 * contourArea(inner) && countIf(part.outline.corners, isHeld) == 4 &&
           countIf(whole.outline.sides, isClear) == 4;
}

/// Whether `whole` continues two opposite sides of `part`, as a sheet does beyond a fold or under a coloured band.
bool extends(const Candidate& whole, const Candidate& part)
{
    constexpr float ON_THE_SIDE = 2.5F, NEARLY_AS_CLEAR = 0.85F;
    if (whole.support < NEARLY_AS_CLEAR * part.support || !encloses(whole, part))
        return false;
    const std::vector<Point2f> polygon = whole.outline.polygon();
    const auto isShared = [&](const Side& side) {
        const auto liesOnIt = [&](const EdgePoint& point) {
            return std::abs(pointPolygonTest(polygon, point.place, true)) < ON_THE_SIDE;
        };
        return !side.isFrame && countIf(side.points, liesOnIt) > 0.85 * static_cast<double>(side.points.size());
    };
    const auto& sides = part.outline.sides;
    return (isShared(sides[0]) && isShared(sides[2])) || (isShared(sides[1]) && isShared(sides[3]));
}

void beginAtTopLeft(Outline& outline)
{
    const auto rightward = mapped(indices(4), [&](int i) {
        const Quad& quad = outline.corners;
        return unit(sideDirection(quad, i) + unit(quad[(i + 2) % 4] - quad[(i + 3) % 4])).x;
    });
    const auto top = std::max_element(rightward.begin(), rightward.end()) - rightward.begin();
    std::rotate(outline.corners.begin(), outline.corners.begin() + top, outline.corners.end());
    std::rotate(outline.sides.begin(), outline.sides.begin() + top, outline.sides.end());
}

} // namespace

std::optional<FoundPage> findOutline(const Scene& scene)
{
    // A page that fails the test of its surroundings gives way only to one that holds it, and is nearly as likely.
    constexpr float RUNNER_UP = 0.75F;
    const std::vector<Candidate> candidates = candidatesIn(scene);
    const std::vector<PrintSpot> print = candidates.empty() ? std::vector<PrintSpot>() : findPrint(scene);
    for (const Candidate& first : candidates)
    {
        const Candidate* chosen = &first;
        for (const Candidate& other : candidates)
            chosen = extends(other, *chosen) ? &other : chosen;
        if (first.score < RUNNER_UP * candidates.front().score || isPartOfScan(scene, *chosen))
            break;
        if (&first != candidates.data() && !encloses(*chosen, candidates.front()))
            continue;
        if (std::optional<FoundPage> page = checkSurroundings(scene, *chosen, print))
        {
            beginAtTopLeft(page->outline);
            return page;
        }
    }
    return {};
}

} // namespace cv::nick::photo
