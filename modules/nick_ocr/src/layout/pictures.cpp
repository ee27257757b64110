// SPDX-License-Identifier: Apache-2.0
#include "layout/pictures.hpp"

#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// 255 in each cell that a shape of this role has ink in.
Mat1b cellsWith(const Page& page, Role role, int side)
{
    Mat1b cells = Mat1b::zeros(divUp(page.grey.rows, side), divUp(page.grey.cols, side));
    for (const Shape& shape : page.shapes)
    {
        // Dust is everywhere.
        if (shape.role != role || (role == Role::FREE && (shape.faint || 40 * shape.area < side * side)))
            continue;
        for (const Run& run : shape.runs)
            std::fill(&cells(run.y / side, run.columns.start / side),
                      &cells(run.y / side, (run.columns.end - 1) / side) + 1, 255);
    }
    return cells;
}

/// How far the flattened grey of each cell lies below the paper. It is deep wherever binarize has seen a photograph.
Mat1b tonesOf(const Page& page, Size size, int side)
{
    const Size whole(page.grey.cols / side, page.grey.rows / side);
    Mat1b means;
    resize(page.grey(Rect(Point(), whole * side)), means, whole, 0, 0, INTER_AREA);
    Mat1b tones = Mat1b::zeros(size);
    subtract(percentile(means, 0.8), means, tones(Rect(Point(), whole)));
    for (int y = 0; y < size.height; y++)
    {
        for (int x = 0; x < size.width; x++)
            tones(y, x) |= page.cells.at(middleOf(Rect(x * side, y * side, side, side)), CELL_PICTURE) ? 128 : 0;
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

std::vector<Rect> findPictures(const Page& page)
{
    // In cells, each of about a letter.
    constexpr int MIN_SIDE = 5;
    // Of its box. The edges of a sheet cover less, and shading or stains have more text on them.
    constexpr double MIN_COVER = 0.45, MIN_UNEXPLAINED = 0.25, MAX_TEXT = 0.15;
    // In levels of grey. A stain or a shading is paler than the second, and has no ink in it.
    constexpr int MIN_TONE = 14, DEEP_TONE = 40;
    const int side = std::clamp(cvRound(page.letterSize), 12, 40);
    if (std::min(page.grey.rows, page.grey.cols) < MIN_SIDE * side)
        return {};
    const Mat1b text = cellsWith(page, Role::TEXT, side), halftones = cellsWith(page, Role::HALFTONE, side);
    // A drawing's straight lines have been taken for rules, and its texture for words. Alone, they make no picture.
    const Mat1b neutral = cellsWith(page, Role::RULE, side) | cellsWith(page, Role::DOUBTFUL, side);
    const Mat1b tones = tonesOf(page, text.size(), side), ink = cellsWith(page, Role::FREE, side) & ~text;
    const Mat1b unexplained = ink | ((tones > MIN_TONE) & ~dilated(neutral | halftones | text, 3));
    const Mat1b all = unexplained | ((halftones | (neutral & dilated(unexplained, 7))) & ~text);
    // The closing fills the gaps between strokes, and the opening cuts off what is thin.
    const Mat1b drawn = dilated(eroded(dilated(all, 3), 5), 3);

    std::vector<Box> boxes;
    for (const Shape& patch : shapesOf(Blobs(~drawn)))
    {
        const Rect box = trimmed(boundingRect(all(patch.box)) + patch.box.tl(), drawn);
        if (std::min(box.width, box.height) >= MIN_SIDE && countNonZero(drawn(box)) >= MIN_COVER * box.area() &&
            countNonZero(unexplained(box)) >= MIN_UNEXPLAINED * box.area() &&
            countNonZero(text(box)) <= MAX_TEXT * box.area() &&
            10 * countNonZero(ink(box) | (unexplained(box) & (tones(box) > DEEP_TONE))) > box.area())
            boxes.emplace_back(Rect(box.tl() * side, box.size() * side) & Rect(Point(), page.grey.size()));
    }
    return mergeOverlapping(boxes);
}

} // namespace cv::nick::layout
