// SPDX-License-Identifier: Apache-2.0
#include "photo/proposals.hpp"

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

/// The largest quad whose corners lie on the hull of `contour`.
Quad largestQuadIn(const std::vector<Point>& contour)
{
    std::vector<Point> hull;
    convexHull(contour, hull);
    approxPolyDP(std::vector(hull), hull, 1.5, true);
    if (contourArea(hull, true) < 0)
        std::reverse(hull.begin(), hull.end());
    Quad best{};
    double largest = 0;
    const int count = static_cast<int>(hull.size());
    for (int a = 0; a < count; a++)
    {
        for (int c = a + 2; c < count; c++)
        {
            const auto height = [&](Point p, Point q) { return (hull[c] - hull[a]).cross(p - q) < 0; };
            const auto [b, d] = std::minmax_element(hull.begin(), hull.end(), height);
            if (const double area = (hull[c] - hull[a]).cross(*d - *b); area > largest)
            {
                largest = area;
                best = {hull[a], *b, hull[c], *d};
            }
        }
    }
    for (Point2f& corner : best)
        corner += Point2f(0.5F, 0.5F);
    return best;
}

/// A line, with the running sums of the evidence for a sheet on its right.
struct Edge
{
    static constexpr int REACH = Scene::SIDE;
    static constexpr float OF_THE_FRAME = 0.55F, UNSEEN = 0.4F;

    Edge(const Scene& scene, Ray ray_, bool isFrame_) : ray(ray_), isFrame(isFrame_), sums(2 * REACH + 1)
    {
        const Point2f inward = inwardOf(ray.along);
        for (int i = 0; i < 2 * REACH; i++)
        {
            const Point2f point = ray.at(static_cast<float>(i - REACH));
            float evidence = isFrame ? OF_THE_FRAME : UNSEEN;
            if (!isFrame && scene.holds(point))
                evidence = std::max(scene.edgeAt(point - inward, inward), scene.edgeAt(point + inward, inward));
            sums[i + 1] = sums[i] + evidence;
        }
    }

    float between(float from, float to) const
    {
        const auto at = [&](float place) { return sums[std::clamp(cvRound(place) + REACH, 0, 2 * REACH)]; };
        return at(to) - at(from);
    }

    Ray ray; ///< from the point that is nearest to the scene's middle
    bool isFrame;
    std::vector<float> sums;
};

/// A Hough transform, in which a pixel votes only for lines of about its own direction.
std::vector<Ray> strongestLines(const Scene& scene)
{
    constexpr int ANGLES = 180, SPREAD = 3, MAX_LINES = 26;
    constexpr float MIN_EVIDENCE = 0.45F, MIN_VOTES = 18;
    const Point2f middle = Point2f(Size2f(scene.background.size())) / 2;
    const int reach = cvCeil(norm(middle)) + 1;
    const auto normals = mapped(indices(ANGLES), [](int i) { return directionOf(i * CV_PI / ANGLES); });
    struct Voter
    {
        Point2f place;
        int angle;
        float weight;
    };
    std::vector<Voter> voters;
    for (int y = 2; y + 2 < scene.background.rows; y++)
    {
        for (int x = 2; x + 2 < scene.background.cols; x++)
        {
            const float magnitude = scene.magnitudes(y, x);
            if (magnitude < 1)
                continue;
            const Point2f normal = scene.gradients(y, x) / magnitude,
                          place = Point2f(Point(x, y)) + Point2f(0.5F, 0.5F);
            const Point step(normal);
            if (magnitude < scene.magnitudes(Point(x, y) + step) || magnitude <= scene.magnitudes(Point(x, y) - step))
                continue;
            const float evidence = std::max(scene.edgeAt(place, normal), scene.edgeAt(place, -normal));
            if (evidence > MIN_EVIDENCE)
                voters.push_back({place - middle, cvRound(fastAtan2(normal.y, normal.x)), evidence * evidence});
        }
    }
    Mat1f votes = Mat1f::zeros(ANGLES, reach + 2);
    const auto vote = [&](const Voter& voter, float sign) {
        for (int turn = -SPREAD; turn <= SPREAD; turn++)
        {
            const int angle = (voter.angle + turn + ANGLES) % ANGLES;
            const float place = (voter.place.dot(normals[angle]) + static_cast<float>(reach)) / 2;
            const int bin = static_cast<int>(place);
            votes(angle, bin) += sign * voter.weight * (1 - (place - static_cast<float>(bin)));
            votes(angle, bin + 1) += sign * voter.weight * (place - static_cast<float>(bin));
        }
    };
    for (const Voter& voter : voters)
        vote(voter, 1);

    std::vector<Ray> lines;
    while (lines.size() < MAX_LINES)
    {
        double most = 0;
        Point peak;
        minMaxLoc(votes, nullptr, &most, nullptr, &peak);
        if (most < MIN_VOTES)
            break;
        const Point2f normal = normals[peak.y];
        const auto distance = static_cast<float>(2 * peak.x - reach);
        lines.push_back({middle + normal * distance, inwardOf(normal)});
        // The votes of a line's pixels are withdrawn, so that it is not found again at a slightly different angle.
        for (Voter& voter : voters)
        {
            if (voter.weight > 0 && std::abs(voter.place.dot(normal) - distance) <= 2.5F &&
                std::abs(normals[voter.angle % ANGLES].dot(normal)) > 0.95F)
            {
                vote(voter, -1);
                voter.weight = 0;
            }
        }
    }
    return lines;
}

std::vector<Edge> edgesOf(const Scene& scene)
{
    std::vector<Edge> edges;
    for (const Ray& line : strongestLines(scene))
    {
        edges.emplace_back(scene, line, false);
        edges.emplace_back(scene, Ray{line.point, -line.along}, false);
    }
    const Point2f middle = Point2f(Size2f(scene.background.size())) / 2;
    for (const Point2f& along : {Point2f(1, 0), Point2f(0, 1), Point2f(-1, 0), Point2f(0, -1)})
        edges.emplace_back(scene, Ray{middle - inwardOf(along) * std::abs(inwardOf(along).dot(middle)), along}, true);
    return edges;
}

} // namespace

bool areAlike(const Quad& a, const Quad& b, float reach)
{
    return std::all_of(a.begin(), a.end(), [&](Point2f corner) {
        return std::any_of(b.begin(), b.end(), [&](Point2f other) { return norm(corner - other) <= reach; });
    });
}

std::vector<Quad> quadsOfPatches(const Scene& scene)
{
    constexpr double MIN_AREA = 0.03, MIN_FILL = 0.7;
    std::vector<Mat1b> masks;
    for (const float steepest : {1.2F, 2.5F, 5.F, 10.F})
        masks.emplace_back(scene.magnitudes < steepest);
    std::array<Mat1b, 3> channels;
    split(scene.background, channels.data());
    const Mat1b whiteness = min(channels[0], min(channels[1], channels[2]));
    const double middle = threshold(whiteness, masks.emplace_back(), 0, 255, THRESH_OTSU);
    masks.emplace_back(whiteness > (middle + percentile(whiteness, 0.95)) / 2);

    std::vector<Quad> quads;
    for (const Mat1b& mask : masks)
    {
        // The opening cuts the patch from what it touches through a gap in its edge.
        std::vector<std::vector<Point>> contours;
        findContours(dilated(eroded(mask, 5), 7), contours, RETR_LIST, CHAIN_APPROX_SIMPLE);
        for (const std::vector<Point>& contour : contours)
        {
            // A hole runs the other way round. It is the page where the desk is the plainer of the two.
            const double area = contourArea(contour);
            if (area < MIN_AREA * static_cast<double>(mask.total()))
                continue;
            const Quad quad = largestQuadIn(contour);
            if (isPlausible(quad, mask.size()) && area > MIN_FILL * contourArea(quad))
                quads.push_back(quad);
        }
    }
    return quads;
}

std::vector<Quad> quadsOfLines(const Scene& scene)
{
    constexpr float MIN_SUPPORT = 0.33F, OVERSHOOT = 14, MIN_SINE = 0.68F;
    constexpr size_t QUADS_OF_A_KIND = 4;
    const std::vector<Edge> edges = edgesOf(scene);
    const auto turnsRight = [&](const Edge& a, const Edge& b) { return a.ray.along.cross(b.ray.along) > MIN_SINE; };
    const auto followers = mapped(edges, [&](const Edge& edge) {
        return filtered(indices(edges.size()), [&](int i) { return turnsRight(edge, edges[i]); });
    });
    // The mean evidence for a side, less some for an edge that runs on past its corners.
    const auto supportOf = [&](int before, int side, int after) {
        const Edge& edge = edges[side];
        const float from = edge.ray.crossing(edges[before].ray), to = edge.ray.crossing(edges[after].ray);
        const float beyond = edge.between(from - OVERSHOOT, from) + edge.between(to, to + OVERSHOOT);
        return to - from < 2 * OVERSHOOT ? 0 : edge.between(from, to) / (to - from) - 0.1F * beyond / OVERSHOOT;
    };
    const auto isClearAt = [&](int side, int other) {
        const float place = edges[side].ray.crossing(edges[other].ray);
        return edges[side].between(place - 2 * OVERSHOOT, place + 2 * OVERSHOOT) > 4 * OVERSHOOT * Edge::UNSEEN;
    };
    std::vector<std::pair<float, Quad>> found;
    const auto consider = [&](const std::array<int, 4>& sides) {
        float product = 1;
        Quad quad;
        for (size_t i = 0; i < 4; i++)
        {
            const int before = sides[(i + 3) % 4], after = sides[(i + 1) % 4];
            const float support = supportOf(before, sides[i], after);
            // An edge that is to end at the frame has to be in sight there.
            const bool fadesOut = (edges[before].isFrame && !isClearAt(sides[i], before)) ||
                                  (edges[after].isFrame && !isClearAt(sides[i], after));
            product *= support < MIN_SUPPORT || fadesOut ? 0 : support;
            quad[i] = edges[before].ray.at(edges[before].ray.crossing(edges[sides[i]].ray));
        }
        const int frames = countIf(sides, [&](int i) { return edges[i].isFrame; });
        if (product > 0 && frames <= 1 && isPlausible(quad, scene.background.size()))
            found.emplace_back(product, quad);
    };
    for (const int a : indices(edges.size()))
    {
        for (const int b : followers[a])
        {
            for (const int c : followers[b])
            {
                if (b < a || c < a || supportOf(a, b, c) < MIN_SUPPORT)
                    continue;
                for (const int d : followers[c])
                {
                    if (d > a && turnsRight(edges[d], edges[a]))
                        consider({a, b, c, d});
                }
            }
        }
    }
    // The clearest quads may all be parts of a table on the page, so some are chosen more by their size.
    std::vector<Quad> quads;
    for (const double power : {0.5, 2.0})
    {
        const size_t wanted = quads.size() + QUADS_OF_A_KIND;
        const std::vector<double> worth =
            mapped(found, [=](const auto& one) { return one.first * std::pow(contourArea(one.second), power); });
        std::vector<int> order = indices(found.size());
        sortBy(order, [&](int i) { return -worth[i]; });
        for (const int i : order)
        {
            if (quads.size() < wanted &&
                countIf(quads, [&](const Quad& other) { return areAlike(found[i].second, other, 12); }) == 0)
                quads.push_back(found[i].second);
        }
    }
    return quads;
}

} // namespace cv::nick::photo
