// SPDX-License-Identifier: Apache-2.0
#include "layout/pictures.hpp"

#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// 255 in each cell that a shape with this role and this claim has ink in.
Mat1b cellsWith(const Page& page, const std::vector<Claim>& claims, Role role, Claim claim, int side)
{
    Mat1b cells = Mat1b::zeros(divUp(page.grey.rows, side), divUp(page.grey.cols, side));
    for (const int i : indices(claims.size()))
    {
        const Shape& shape = page.shapes[i];
        // Dust is everywhere.
        if (shape.role != role || claims[i] != claim || (role == Role::FREE && 40 * shape.area < side * side))
            continue;
        for (const Run& run : shape.runs)
            std::fill(&cells(run.y / side, run.columns.start / side),
                      &cells(run.y / side, (run.columns.end - 1) / side) + 1, 255);
    }
    return cells;
}

/// 255 in each cell in which findMarks() has seen the tones of a photograph.
Mat1b tonesOf(const Page& page, Size size, int side)
{
    Mat1b tones(size);
    for (int y = 0; y < size.height; y++)
    {
        for (int x = 0; x < size.width; x++)
            tones(y, x) = page.cells.at(middleOf(Rect(x * side, y * side, side, side)), CELL_PICTURE) ? 255 : 0;
    }
    return tones;
}

/// Without the rows and columns at its edges that are mostly empty, such as those of a neighbour that it touches.
Rect trimmed(Rect box, const Mat1b& cells)
{
    const auto isSparse = [&](const Rect& edge) { return 3 * countNonZero(cells(edge)) < edge.area(); };
    for (Rect before; box != before && !box.empty();)
    {
        before = box;
        const Point from(isSparse({box.x, box.y, 1, box.height}) ? 1 : 0,
                         isSparse({box.x, box.y, box.width, 1}) ? 1 : 0);
        const Point to(isSparse({box.br().x - 1, box.y, 1, box.height}) ? 1 : 0,
                       isSparse({box.x, box.br().y - 1, box.width, 1}) ? 1 : 0);
        box = Rect(box.tl() + from, box.size() - Size(from + to));
    }
    return box;
}

} // namespace

std::vector<Rect> findPictures(const Page& page, const std::vector<Claim>& claims)
{
    // In cells, each of about a letter.
    constexpr int MIN_SIDE = 5;
    // Of its box. The edges of a sheet cover less, and shading or stains have more text on them.
    constexpr double MIN_COVER = 0.45, MIN_UNEXPLAINED = 0.25, MAX_TEXT = 0.15;
    const int side = std::clamp(cvRound(page.letterSize), 12, 40);
    if (std::min(page.grey.rows, page.grey.cols) < MIN_SIDE * side)
        return {};
    const auto cells = [&](Role role, Claim claim = Claim::NONE) { return cellsWith(page, claims, role, claim, side); };
    const Mat1b text = cells(Role::FREE, Claim::WORD), halftones = cells(Role::HALFTONE);
    // A drawing's straight lines have been taken for rules, and its texture for writing. Alone, they make no picture.
    const Mat1b neutral = cells(Role::RULE) | cells(Role::FREE, Claim::UNREAD);
    const Mat1b unexplained = (cells(Role::FREE) & ~text) | (tonesOf(page, text.size(), side) & ~dilated(text, 3));
    const Mat1b all = unexplained | ((halftones | (neutral & dilated(unexplained, 7))) & ~text);
    // The closing fills the gaps between strokes, and the opening cuts off what is thin.
    const Mat1b drawn = dilated(eroded(dilated(all, 3), 5), 3);

    std::vector<Box> boxes;
    for (const Shape& patch : shapesOf(Blobs(~drawn)))
    {
        const Rect box = trimmed(boundingRect(all(patch.box)) + patch.box.tl(), drawn);
        if (std::min(box.width, box.height) >= MIN_SIDE && countNonZero(drawn(box)) >= MIN_COVER * box.area() &&
            countNonZero(unexplained(box)) >= MIN_UNEXPLAINED * box.area() &&
            countNonZero(text(box)) <= MAX_TEXT * box.area())
            boxes.emplace_back(Rect(box.tl() * side, box.size() * side) & Rect(Point(), page.grey.size()));
    }
    return mergeOverlapping(boxes);
}

} // namespace cv::nick::layout
