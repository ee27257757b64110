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

constexpr double STRAIGHT = 0.003; // the largest bulge of a straight side, as a share of its length
constexpr float GENTLE = 0.1F;     // the slope up to which lines of text are easy to follow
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
    return !side.isFrame && side.support >= Side::SEEN;
}

/// How far a side departs from a straight line, as a share of its length. It is 0 if the side is not seen.
double bulgeOf(const Side& side)
{
    constexpr double SHARE = 0.93; // a finger may hide the points that are further off
    const std::vector<Point2f> points =
        mapped(filtered(side.points, [](const EdgePoint& point) { return point.evidence >= Side::SEEN; }),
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

/// The largest slope of the text against the nearer axis, apart from a few strays.
float steepestOf(const std::vector<Guide>& guides, const Mapping& plane)
{
    const auto slopeOf = [&](const Guide& guide) {
        const Point2f way = unit(plane.fromSource(guide.points.back()) - plane.fromSource(guide.points.front()));
        return std::min(std::abs(way.x), std::abs(way.y));
    };
    return quantileOf(mapped(guides, slopeOf), 0.95);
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

std::shared_ptr<Mesh> fitMesh(const SharedMapping& base, Size2f size, const std::optional<Outline>& outline,
                              const std::vector<Guide>& guides, bool isSideways)
{
    const std::vector<Point2f> polygon = outline ? outline->polygon() : std::vector<Point2f>();
    Box area(Point2f(), size);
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
        const float wanted = i == 1 ? size.width : i == 2 ? size.height : 0;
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

std::optional<Paper> paperIn(const std::optional<Outline>& outline)
{
    const bool isWhole = outline && countIf(outline->sides, [](const Side& side) { return side.isFrame; }) == 0;
    return isWhole ? std::optional(paperWithin(*outline)) : std::nullopt;
}

/// Whether the edges leave nothing for the text to tell.
bool isSettled(const Paper& paper, const Outline& outline)
{
    return paper.fitsEdges && countIf(outline.sides, isSeen) == 4;
}

} // namespace

std::optional<FlatPage> flattenByEdges(const Outline& outline)
{
    const std::optional<Paper> paper = paperIn(outline);
    return paper && isSettled(*paper, outline) ? std::optional(paper->flat) : std::nullopt;
}

FlatPage dewarp(const Page& page, const std::optional<Outline>& outline)
{
    const Size frame = page.grey.size();
    const std::optional<Paper> paper = paperIn(outline);
    if (outline && paper && !paper->flat.isBent && isSettled(*paper, *outline))
        return paper->flat;
    const auto isBent = [](const Side& side) { return bulgeOf(side) >= STRAIGHT; };
    const Matx33d level = outline ? Matx33d::eye() : deskewed(page, Matx33d::eye(), true);
    const PagePlane plane =
        outline ? planeThrough(cornersOf(*outline, frame), outline->photo, false) : planeOfFrame(level, frame);
    const FlatPage base = paper ? paper->flat : FlatPage{homography(plane.fromSource), plane.size};
    const int turn = runsDown(page, base.mapping) ? 90 : 0;
    std::vector<Guide> guides = findGuides(page, rotated(base.mapping, turn));
    if (!outline && guides.empty())
        return {nullptr, frame};

    const auto meshFor = [&](const std::vector<Guide>& own) {
        return fitMesh(base.mapping, base.size, outline, own, turn != 0);
    };
    std::shared_ptr<Mesh> mesh = meshFor(guides);
    const bool hasBentEdge = outline && countIf(outline->sides, isBent) > 0;
    if (mesh->isFolded() || (!hasBentEdge && !isStraightenedBy(*mesh, *base.mapping, guides)))
        return outline ? base : minChange(plane, guides, frame);
    // Lines that were too steep to follow are gentle now.
    if (steepestOf(guides, *base.mapping) > GENTLE)
    {
        const std::shared_ptr<Mesh> finer = meshFor(findGuides(page, rotated(mesh, turn)));
        mesh = finer->isFolded() ? mesh : finer;
    }
    const Box box =
        widened({Point2f(), paper ? base.size : mesh->unroll(plane.size, plane.camera)}, *mesh, outline, frame);
    return {followedBy(mesh, translation(-box.tl())), box.size(), true};
}

} // namespace cv::nick::photo
