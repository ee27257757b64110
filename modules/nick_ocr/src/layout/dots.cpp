// SPDX-License-Identifier: Apache-2.0
#include "layout/dots.hpp"

#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// A halftone of 50 lines to the inch has dots of this size, in pixels, at 600 dpi.
constexpr int LARGEST_DOT = 12;
// Fewer dots than this are punctuation and dust.
constexpr size_t MIN_DOTS = 60;

bool isDot(const Shape& shape)
{
    const Rect& box = shape.box;
    return std::max(box.width, box.height) <= LARGEST_DOT && 2 * shape.area >= box.area() &&
           std::abs(box.width - box.height) <= 1 + std::min(box.width, box.height) / 2 &&
           static_cast<int>(shape.runs.size()) == box.height;
}

/// How far apart the dots around this one are, if they form a square lattice; or else 0.
float latticePitch(const Box& dot, const std::vector<Box>& boxes, const BoxIndex& dots)
{
    const float reach = 3 * longerSide(dot) + 4;
    std::vector<Point2f> others =
        mapped(dots.within(grown(dot, reach, reach)), [&](int i) { return middleOf(boxes[i]) - middleOf(dot); });
    if (others.size() < 7)
        return 0;
    sortBy(others, [](Point2f offset) { return offset.dot(offset); });
    const Point2f step = others[1], side(-step.y, step.x);
    const double pitch = norm(step), slack = std::max(0.25 * pitch, 1.1);
    const auto isThere = [&](Point2f place) {
        return std::any_of(others.begin(), others.end(), [&](Point2f other) { return norm(other - place) <= slack; });
    };
    // The corners tell a halftone from the crossing strokes of a dotted letter.
    const std::array places{-step, side, -side, step + side, step - side, side - step, -step - side};
    return countIf(places, isThere) >= 6 ? static_cast<float>(pitch) : 0;
}

void markHalftones(Page& page, const std::vector<Box>& boxes, const std::vector<int>& dots)
{
    const BoxIndex index(boxes, dots);
    std::vector<std::pair<int, float>> inLattice;
    for (const int i : dots)
    {
        if (const float pitch = latticePitch(boxes[i], boxes, index); pitch > 0)
            inLattice.emplace_back(i, pitch);
    }
    if (inLattice.size() < MIN_DOTS)
        return;
    // The halftone grows from those dots, so that it takes in the dots at its rim and between letters, which have no
    // full lattice.
    for (size_t next = 0; next < inLattice.size(); next++)
    {
        const auto [i, pitch] = inLattice[next];
        page.shapes[i].role = Role::HALFTONE;
        for (const int other : index.within(grown(boxes[i], 2 * pitch, 2 * pitch)))
        {
            Shape& shape = page.shapes[other];
            if (shape.role == Role::FREE && longerSide(boxes[other]) < pitch &&
                shape.area <= 2 * page.shapes[i].area + 1)
            {
                shape.role = Role::HALFTONE;
                inLattice.emplace_back(other, pitch);
            }
        }
    }
}

void joinDottedLetters(Page& page, const std::vector<Box>& boxes, const std::vector<int>& dots)
{
    const float size = median(mapped(dots, [&](int i) { return longerSide(boxes[i]); }));
    // Neighbouring dots nearly touch, and some have run together into strokes.
    const std::vector<int> parts = filtered(page.freeShapes(), [&](int i) {
        return longerSide(boxes[i]) <= 12 * size && page.shapes[i].area >= size * size / 3;
    });
    const float reach = 0.4F * size + 0.1F;
    std::vector<std::vector<int>> clusters =
        mapped(clustersOf(mapped(parts, [&](int i) { return grown(boxes[i], reach, reach); })),
               [&](const std::vector<int>& cluster) { return mapped(cluster, [&](int i) { return parts[i]; }); });
    clusters = filtered(clusters, [&](const std::vector<int>& members) {
        const Box all = unionOf(boxes, members);
        return members.size() > 1 && std::min(all.width, all.height) <= 16 * size &&
               std::min(all.width, all.height) >= 2 * size;
    });
    const auto dotsIn = [&](const std::vector<int>& members) {
        return static_cast<size_t>(countIf(members, [&](int i) { return isDot(page.shapes[i]); }));
    };
    // On a page of such print, a letter whose dots have joined into a few strokes belongs together as well.
    const size_t closeDots = dotsIn(joined(clusters));
    const bool isDottedPage = closeDots >= MIN_DOTS && 5 * closeDots > parts.size();
    for (const std::vector<int>& members : clusters)
    {
        if (!isDottedPage && (dotsIn(members) < 3 || 2 * dotsIn(members) < members.size()))
            continue;
        Shape letter;
        letter.dotted = true;
        for (const int i : members)
        {
            Shape& part = page.shapes[i];
            part.role = Role::REPLACED;
            letter.box |= part.box;
            letter.area += part.area;
            letter.runs.insert(letter.runs.end(), part.runs.begin(), part.runs.end());
        }
        page.shapes.push_back(std::move(letter));
    }
}

} // namespace

void classifyDots(Page& page)
{
    // Lone pixels are of no use to a letter, and a noisy page has so many that they would take most of the time.
    constexpr int MAX_SPECKS = 20000;
    const std::vector<int> specks = filtered(page.freeShapes(), [&](int i) { return page.shapes[i].area == 1; });
    if (specks.size() > MAX_SPECKS)
        page.setRole(specks, Role::HALFTONE);
    const auto freeDots = [&] { return filtered(page.freeShapes(), [&](int i) { return isDot(page.shapes[i]); }); };
    const std::vector<Box> boxes = page.boxesInSource();
    markHalftones(page, boxes, freeDots());
    if (const std::vector<int> dots = freeDots(); dots.size() >= MIN_DOTS)
        joinDottedLetters(page, boxes, dots);
}

void markLeaders(Page& page, const Mapping& mapping)
{
    const float letterSize = page.letterSize;
    constexpr size_t MIN_IN_A_ROW = 5; // one more than an ellipsis at the end of a sentence
    const std::vector<Box> boxes = page.boxesIn(mapping);
    const std::vector<int> dots = filtered(page.freeShapes(), [&](int i) {
        return boxes[i].height < 0.45F * letterSize && boxes[i].width > 0.6F * boxes[i].height &&
               2 * static_cast<float>(page.shapes[i].area) > boxes[i].area() && page.shapes[i].isSimple();
    });
    const BoxIndex index(boxes, page.freeShapes());
    std::vector<bool> isDotOrDash(boxes.size());
    for (const int i : dots)
        isDotOrDash[i] = true;
    DisjointSets rows(boxes.size());
    for (const int i : dots)
    {
        const Box& box = boxes[i];
        std::vector<int> after =
            index.within(Box(rightOf(box), box.y, std::min(1.5F * letterSize, 6 * longerSide(box)), box.height));
        sortBy(after, [&](int other) { return boxes[other].x; });
        if (!after.empty() && isDotOrDash[after[0]] && ratioOf(box.height + 1, boxes[after[0]].height + 1) < 1.6F)
            rows.join(i, after[0]);
    }
    for (const std::vector<int>& row : rows.sets())
    {
        if (row.size() < MIN_IN_A_ROW)
            continue;
        // The serifs and bars of broken letters line up too, but with the rest of those letters over or under them.
        const int covered = countIf(row, [&](int i) {
            return countIf(index.within(grown(boxes[i], 0, letterSize / 3)),
                           [&](int other) { return !isDotOrDash[other]; }) > 0;
        });
        // So do the letters of blurred small print, among others that are little higher.
        const Box all = unionOf(boxes, row);
        const int peers = countIf(index.within(grown(all, 8 * boxes[row[0]].height, 0)), [&](int other) {
            return !isDotOrDash[other] && ratioOf(boxes[other].height, boxes[row[0]].height) < 1.8F &&
                   boxes[other].height > 6;
        });
        const std::vector<float> widths = mapped(row, [&](int i) { return boxes[i].width; });
        const bool isEven =
            row.size() >= 2 * MIN_IN_A_ROW && quantileOf(widths, 0.8) < 1.3F * quantileOf(widths, 0.2) + 1;
        if (isEven || (3 * static_cast<size_t>(covered) < row.size() && peers < 2))
            page.setRole(row, Role::RULE);
    }
}

} // namespace cv::nick::layout
