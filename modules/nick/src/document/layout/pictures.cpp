// SPDX-License-Identifier: Apache-2.0
#include "document/layout/pictures.hpp"

#include "base/lists.hpp"
#include "document/grids.hpp"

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

/// The cells that binarize has taken for a photograph, or whose flattened grey is mottled.
Mat1b tonedCells(const Page& page, Size size, int side)
{
    constexpr int LEAST_TONE = 14;
    Mat1b means;
    resize(page.grey(Rect(0, 0, page.grey.cols / side * side, page.grey.rows / side * side)), means,
           Size(page.grey.cols / side, page.grey.rows / side), 0, 0, INTER_AREA);
    const int paper = percentile(means, 0.8);
    Mat1b toned = Mat1b::zeros(size);
    for (int y = 0; y < means.rows; y++)
    {
        for (int x = 0; x < means.cols; x++)
        {
            const Point2f middle = middleOf(Rect(x * side, y * side, side, side));
            toned(y, x) = means(y, x) < paper - LEAST_TONE || page.cells.at(middle, rules::PICTURE) ? 255 : 0;
        }
    }
    return toned;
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
    constexpr int LEAST_SIDE = 5;
    // Of its box. The edges of a sheet cover less, and shading or stains have more text on them.
    constexpr double LEAST_COVER = 0.45, LEAST_UNEXPLAINED = 0.25, MOST_TEXT = 0.15;
    const int side = std::clamp(cvRound(page.letterSize), 12, 40);
    if (std::min(page.grey.rows, page.grey.cols) < LEAST_SIDE * side)
        return {};
    const Mat1b text = cellsWith(page, Role::TEXT, side), screens = cellsWith(page, Role::SCREEN, side);
    // A drawing's straight lines have been taken for rules, and its texture for words. Alone, they make no picture.
    const Mat1b neutral = cellsWith(page, Role::RULE, side) | cellsWith(page, Role::DOUBTFUL, side);
    const Mat1b toned = tonedCells(page, text.size(), side) & ~dilated(neutral | screens | text, 3);
    const Mat1b unexplained = (cellsWith(page, Role::FREE, side) & ~text) | toned;
    const Mat1b all = unexplained | ((screens | (neutral & dilated(unexplained, 7))) & ~text);
    // The closing fills the gaps between strokes, and the opening cuts off what is thin.
    const Mat1b drawn = dilated(eroded(dilated(all, 3), 5), 3);

    std::vector<Box> boxes;
    for (const Shape& patch : shapesOf(Blobs(~drawn)))
    {
        const Rect box = trimmed(patch.box, drawn);
        if (std::min(box.width, box.height) >= LEAST_SIDE && countNonZero(drawn(box)) >= LEAST_COVER * box.area() &&
            countNonZero(unexplained(box)) >= LEAST_UNEXPLAINED * box.area() &&
            countNonZero(text(box)) <= MOST_TEXT * box.area())
            boxes.emplace_back(Rect(box.tl() * side, box.size() * side) & Rect(Point(), page.grey.size()));
    }
    return mapped(clustersOf(boxes), [&](const std::vector<int>& parts) { return Rect(unionOf(boxes, parts)); });
}

} // namespace cv::nick::layout
