// SPDX-License-Identifier: Apache-2.0
#include "ocr/layout/letters.hpp"

#include <algorithm>
#include <numeric>

namespace cv::nick {
namespace {

constexpr int LEAST_LETTER_HEIGHT = 5;

/// Letters that an underline joins. A rule alone, even a sloping or ragged one, has far fewer runs for its length.
bool isJoinedLetters(const Shape& shape)
{
    constexpr double LEAST_RUNS_PER_COLUMN = 0.8;
    return shape.box.height >= 2 * LEAST_LETTER_HEIGHT && shape.runs > LEAST_RUNS_PER_COLUMN * shape.box.width;
}

bool couldBeLetter(const Shape& shape)
{
    const Rect& box = shape.box;
    return box.height >= LEAST_LETTER_HEIGHT && (box.width < 6 * box.height || isJoinedLetters(shape)) &&
           box.height < 12 * box.width;
}

/// The paper from `start` in the direction `step` up to the next ink, or `limit`.
int gapFrom(const Mat1b& binary, Point start, Point step, int limit)
{
    int gap = 0;
    for (Point at = start; gap < limit; at += step, gap++)
    {
        if (at.x < binary.cols && at.y < binary.rows && binary(at) == 0)
            break;
    }
    return gap;
}

} // namespace

std::vector<Shape> shapesOf(const Blobs& blobs)
{
    std::vector<Shape> shapes(blobs.count());
    blobs.forEachRun([&](int y, Range columns, int blob) {
        shapes[blob].box |= Rect(columns.start, y, columns.size(), 1);
        shapes[blob].runs++;
        shapes[blob].area += columns.size();
    });
    return shapes;
}

int letterHeight(const std::vector<Shape>& shapes)
{
    std::vector<int> heights;
    for (const Shape& shape : shapes)
    {
        if (couldBeLetter(shape))
            heights.push_back(shape.box.height);
    }
    // A median in which each counts by its height, so that specks and broken pieces count little.
    std::sort(heights.begin(), heights.end());
    int64 remaining = std::accumulate(heights.begin(), heights.end(), int64{0}) / 2;
    for (const int height : heights)
    {
        remaining -= height;
        if (remaining < 0)
            return height;
    }
    return 0;
}

bool runsDownwards(const Mat1b& binary, const std::vector<Shape>& shapes)
{
    int votes = 0;
    for (const Shape& shape : shapes)
    {
        const Rect& box = shape.box;
        if (!couldBeLetter(shape))
            continue;
        const int limit = std::max(box.width, box.height);
        const int across = gapFrom(binary, Point(box.br().x, box.y + box.height / 2), Point(1, 0), limit);
        const int down = gapFrom(binary, Point(box.x + box.width / 2, box.br().y), Point(0, 1), limit);
        votes += static_cast<int>(down < across) - static_cast<int>(across < down);
    }
    return votes > 0;
}

bool isLineArt(const Shape& shape, int height)
{
    const Rect& box = shape.box;
    const bool tall = box.height > 4 * height && (shape.area < 0.12 * box.area() || box.height > 5 * box.width);
    return tall || (box.width > 6 * height && box.height < 0.6 * height);
}

bool isPicture(const Shape& shape, int height)
{
    return shape.box.height > 4 * height;
}

int cellFor(int height)
{
    return std::max(height / 4, 1);
}

Mat1b markLetters(const std::vector<Shape>& shapes, Size page, int height, Size reach, int cell)
{
    Mat1b grid(page.height / cell + 1, page.width / cell + 1, uchar{255});
    for (const Shape& shape : shapes)
    {
        const Rect& box = shape.box;
        if (isLineArt(shape, height) || box.height < 0.55 * height ||
            (box.width >= 12 * box.height && !isJoinedLetters(shape)))
            continue;
        const Point from = box.tl() - Point(reach), to = box.br() + Point(reach);
        grid(Rect(Point(from.x / cell, from.y / cell), Point(to.x / cell + 1, to.y / cell + 1)) &
             Rect(Point(), grid.size())) = 0;
    }
    return grid;
}

} // namespace cv::nick
