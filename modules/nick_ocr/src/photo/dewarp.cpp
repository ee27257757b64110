// SPDX-License-Identifier: Apache-2.0
#include "photo/dewarp.hpp"

#include "layout/deskew.hpp"
#include "layout/line_finder.hpp"
#include "photo/camera.hpp"
#include "photo/guides.hpp"
#include "photo/mesh.hpp"

#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

using namespace layout;

constexpr float SEEN = 0.55F; // the evidence for a point of an edge, and the support for a side
// Limits on a side's bulge, as a share of its length. Below NEARLY_STRAIGHT, the corners are still those of the paper's
// own rectangle.
constexpr double STRAIGHT = 0.003, NEARLY_STRAIGHT = 0.007;
constexpr int CELLS = 40;
// Stiffer meshes follow less of a crease, and less of the noise. Few things show how the columns run.
constexpr double STIFFNESS_ACROSS = 1.5, STIFFNESS_DOWN = 0.08;
// The weights of a clear point of an edge, of a hidden one and of a corner. A full line of text has about 1.
constexpr float EDGE = 2, HIDDEN_EDGE = 0.002F, CORNER = 3;

float weightOf(const EdgePoint& point)
{
    return EDGE * std::pow(point.evidence, 4.F) + HIDDEN_EDGE;
}

bool isSeen(const Side& side)
{
    return !side.isFrame && side.support >= SEEN;
}

/// How far a side departs from a straight line, as a share of its length. It is 0 if the side is not seen.
double bulgeOf(const Side& side)
{
    constexpr double SHARE = 0.93; // a finger may hide the points that are further off
    const std::vector<Point2f> points =
        mapped(filtered(side.points, [](const EdgePoint& point) { return point.evidence >= SEEN; }),
               [](const EdgePoint& point) { return point.place; });
    if (!isSeen(side) || points.size() < 3)
        return 0;
    Vec4f line;
    fitLine(points, line, DIST_L1, 0, 0.01, 0.01);
    const auto distanceOf = [&](Point2f point) {
        return std::abs(Point2f(line[0], line[1]).cross(point - Point2f(line[2], line[3])));
    };
    return quantileOf(mapped(points, distanceOf), SHARE) / (norm(points.back() - points.front()) + 1);
}

Quad cornersOf(const Outline& outline, Size frame)
{
    const std::vector<int> frames = filtered(indices(4), [&](int side) { return outline.sides[side].isFrame; });
    return frames.empty() ? outline.corners : withSideSquared(outline.corners, frames.front(), frame);
}

/// How far the guides stray from running across or down, in letter heights.
std::vector<float> deviationsOf(const std::vector<Guide>& guides, const Mapping& plane)
{
    return mapped(guides, [&](const Guide& guide) {
        const std::vector<Point2f> points =
            mapped(guide.points, [&](Point2f point) { return plane.fromSource(point); });
        const auto spread = [&](float Point2f::*axis) {
            const std::vector<float> values = mapped(points, [&](Point2f point) { return point.*axis; });
            return quantileOf(values, 1) - quantileOf(values, 0);
        };
        return std::min(spread(&Point2f::x), spread(&Point2f::y)) / guide.letterHeight;
    });
}

/// Whether the text is bent or tapers, and does so as one sheet, unlike handwriting.
bool isStraightenedBy(const Mapping& mesh, const Mapping& plane, const std::vector<Guide>& guides)
{
    constexpr float FULL_LINE = 0.4F, BENT = 0.6F, LEANING = 2;
    constexpr size_t LONG_MARGIN = 8;
    const auto isBetter = [&](Guide::Kind kind, size_t least, double share, float limit) {
        const std::vector<Guide> chosen = filtered(guides, [&](const Guide& guide) {
            return guide.kind == kind && guide.weight >= FULL_LINE &&
                   (kind != Guide::MARGIN || guide.points.size() >= LONG_MARGIN);
        });
        const float before = quantileOf(deviationsOf(chosen, plane), share);
        return chosen.size() >= least && before > limit &&
               quantileOf(deviationsOf(chosen, mesh), share) < 0.45F * before;
    };
    return isBetter(Guide::BASELINE, 7, 0.75, BENT) || isBetter(Guide::MARGIN, 2, 0.5, LEANING);
}

/// For flat text without an outline: the levelling `plane`, only its turn, or nothing, as far as the guides bear it
/// out.
FlatPage minChange(const PagePlane& plane, const std::vector<Guide>& guides, Size frame)
{
    const SharedMapping level = homography(plane.fromSource);
    const Point2f middle = level->fromSource(Point2f(Size2f(frame)) / 2);
    const PagePlane onlyTurned = planeOfFrame(rotation(level->angleInSource(middle, middle + Point2f(16, 0))), frame);
    const SharedMapping turn = homography(onlyTurned.fromSource);
    if (isStraightenedBy(*level, *turn, guides))
        return {level, plane.size};
    const std::vector<Guide> lines = filtered(guides, [](const Guide& guide) { return guide.kind == Guide::BASELINE; });
    if (lines.size() >= 2 &&
        median(deviationsOf(lines, *turn)) < 0.8F * median(deviationsOf(lines, *identityMapping())))
        return {turn, onlyTurned.size};
    return {nullptr, frame};
}

std::shared_ptr<Mesh> fitMesh(const PagePlane& plane, const std::optional<Outline>& outline,
                              const std::vector<Guide>& guides, bool isSideways)
{
    const SharedMapping base = homography(plane.fromSource);
    const std::vector<Point2f> polygon = outline ? outline->polygon() : std::vector<Point2f>();
    Box area(Point2f(), plane.size);
    for (const Point2f& point : polygon)
        area |= Box(base->fromSource(point), Size2f(1, 1));
    std::array<FieldFit, 2> fits{FieldFit({area, CELLS}), FieldFit({area, CELLS})};
    for (const Guide& guide : guides)
    {
        const std::vector<Point2f> points =
            mapped(guide.points, [&](Point2f point) { return base->fromSource(point); });
        const int axis = (guide.kind == Guide::MARGIN) == isSideways ? 1 : 0;
        for (size_t i = 1; i < points.size(); i++)
            fits[axis].addDifference(points[i - 1], points[i], Vec2f(points[i - 1] - points[i])[axis], guide.weight);
    }
    for (int i = 0; outline && i < 4; i++)
    {
        const Side& side = outline->sides[i];
        const int axis = 1 - i % 2;
        const float wanted = i == 1 ? plane.size.width : i == 2 ? plane.size.height : 0;
        const auto pin = [&](Point2f point, float weight) {
            fits[axis].addValue(point, wanted - Vec2f(point)[axis], weight);
        };
        if (side.isFrame)
            continue;
        const Point2f from = base->fromSource(outline->corners[i]),
                      to = base->fromSource(outline->corners[(i + 1) % 4]);
        pin(from, CORNER);
        pin(to, CORNER);
        for (const int k : indices(side.points.size()))
        {
            if (const EdgePoint& point = side.points[k]; isSeen(side))
                pin(base->fromSource(point.place), weightOf(point));
            else
                pin(from + (to - from) * k / static_cast<int>(side.points.size()), 10 * HIDDEN_EDGE);
        }
    }
    std::vector<Field> fields(2, {area, 1});
    parallel_for_(Range(0, 2), [&](const Range& axes) {
        for (int axis = axes.start; axis < axes.end; axis++)
            fields[axis] = fits[axis].solve(axis == 0 ? STIFFNESS_ACROSS : STIFFNESS_DOWN, {1 - axis, axis});
    });
    return std::make_shared<Mesh>(base, fields[0], fields[1]);
}

/// For paper that is bent about one `axis`, along which it stays straight. Everything lies evenly between its two
/// curves.
std::shared_ptr<Mesh> rolledMesh(const PagePlane& plane, const Outline& outline, int axis)
{
    const SharedMapping base = homography(plane.fromSource);
    const Vec2f size(plane.size.width, plane.size.height);
    Box area(Point2f(), plane.size);
    for (const Point2f& point : outline.polygon())
        area |= Box(base->fromSource(point), Size2f(1, 1));
    const auto along = [&](Point2f point) { return Point2f(Vec2f(point)[1 - axis], 0); };
    const auto curveOf = [&](int side) {
        FieldFit fit({Box(along(area.tl()), Size2f(along(area.size()).x, 1)), CELLS});
        const auto add = [&](Point2f point, float weight) { fit.addValue(along(point), Vec2f(point)[axis], weight); };
        // The corners look blunt, so the curve is left to run on by itself there.
        const std::vector<EdgePoint>& points = outline.sides[side].points;
        for (size_t i = 1; i + 1 < points.size(); i++)
            add(base->fromSource(points[i].place), weightOf(points[i]));
        return fit.solve(STIFFNESS_DOWN, {0, 1});
    };
    const Field first = curveOf(axis == 1 ? 0 : 3), last = curveOf(axis == 1 ? 2 : 1);
    std::array fields{Field(area, CELLS), Field(area, CELLS)};
    fields[axis].nodes.forEach([&](float& shift, const int* node) {
        const Point2f place = fields[axis].placeOf({node[1], node[0]});
        const float own = Vec2f(place)[axis], start = first.at(along(place));
        shift = (own - start) / (last.at(along(place)) - start) * size[axis] - own;
    });
    return std::make_shared<Mesh>(base, fields[0], fields[1]);
}

/// The bounding box of the polygon `border`, in the plane of `mapping`.
Box boundsOf(const std::vector<Point2f>& border, const Mapping& mapping)
{
    constexpr int PIECES = 16;
    Box box;
    for (size_t i = 0; i < PIECES * border.size(); i++)
    {
        const Point2f from = border[i / PIECES], to = border[(i / PIECES + 1) % border.size()];
        box |=
            Box(mapping.fromSource(from + (to - from) * static_cast<int>(i % PIECES) / PIECES), Size2f(0.01F, 0.01F));
    }
    return box;
}

/// Without edges to hold it, the mesh may have moved some of the picture off the page.
Box widened(const Box& page, const Mapping& mapping, const std::optional<Outline>& outline, Size2f frame)
{
    if (!outline)
        return boundsOf({{0, 0}, {frame.width, 0}, {frame.width, frame.height}, {0, frame.height}}, mapping);
    Box box = page;
    for (const int i : filtered(indices(4), [&](int side) { return !isSeen(outline->sides[side]); }))
        box |= boundsOf({outline->corners[i], outline->corners[(i + 1) % 4]}, mapping);
    return box;
}

} // namespace

std::optional<FlatPage> flattenByEdges(const Outline& outline, Size frame, bool mayBeRolled)
{
    const auto isStraight = [&](int i) { return isSeen(outline.sides[i]) && bulgeOf(outline.sides[i]) < STRAIGHT; };
    const std::vector<int> bent = filtered(indices(4), [&](int i) { return !isStraight(i); });
    const PagePlane plane = planeThrough(outline.corners, frame, bent.empty());
    if (bent.empty())
        return FlatPage{homography(plane.fromSource), plane.size};
    const auto isCurved = [&](int i) {
        const Side& side = outline.sides[i];
        const int clear = countIf(side.points, [](const EdgePoint& point) { return point.evidence >= SEEN; });
        return i % 2 == bent[0] % 2 && side.support >= Side::CLEAR &&
               clear > 0.9 * static_cast<double>(side.points.size());
    };
    if (!mayBeRolled || countIf(bent, isCurved) < static_cast<int>(bent.size()))
        return {};
    const std::shared_ptr<Mesh> mesh = rolledMesh(plane, outline, bent[0] % 2 == 0 ? 1 : 0);
    return mesh->isFolded() ? std::nullopt
                            : std::optional(FlatPage{mesh, mesh->unroll(plane.size, plane.camera), true});
}

FlatPage dewarp(const Page& page, const std::optional<Outline>& outline)
{
    const Size frame = page.grey.size();
    if (const std::optional<FlatPage> flat = outline ? flattenByEdges(*outline, frame, false) : std::nullopt)
        return *flat;
    const auto isBent = [](const Side& side) { return bulgeOf(side) >= STRAIGHT; };
    const auto isOdd = [&](const Side& side) { return side.isFrame || bulgeOf(side) > NEARLY_STRAIGHT; };
    const Matx33d level = outline ? Matx33d::eye() : deskewed(page, Matx33d::eye(), true);
    const PagePlane plane = outline
                                ? planeThrough(cornersOf(*outline, frame), frame, countIf(outline->sides, isOdd) == 0)
                                : planeOfFrame(level, frame);
    const SharedMapping base = homography(plane.fromSource);
    const int turn = runsDown(page, base) ? 90 : 0;
    std::vector<Guide> guides = findGuides(page, rotated(base, turn));
    if (!outline && guides.empty())
        return {nullptr, frame};

    std::shared_ptr<Mesh> mesh = fitMesh(plane, outline, guides, turn != 0);
    const bool hasBentEdge = outline && countIf(outline->sides, isBent) > 0;
    if (mesh->isFolded() || (!hasBentEdge && !isStraightenedBy(*mesh, *base, guides)))
        return outline ? FlatPage{base, plane.size} : minChange(plane, guides, frame);
    // Lines that were too steep to follow are gentle now.
    if (const auto finer = fitMesh(plane, outline, findGuides(page, rotated(mesh, turn)), turn != 0);
        !finer->isFolded())
        mesh = finer;
    const Box box = widened({Point2f(), mesh->unroll(plane.size, plane.camera)}, *mesh, outline, frame);
    return {followedBy(mesh, translation(-box.tl())), box.size(), true};
}

} // namespace cv::nick::photo
