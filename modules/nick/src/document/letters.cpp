// SPDX-License-Identifier: Apache-2.0
#include "document/letters.hpp"

#include <algorithm>
#include <numeric>

namespace cv::nick {
namespace {

constexpr int LEAST_LETTER_HEIGHT = 5;

bool couldBeLetter(const Shape& shape)
{
    const Rect& box = shape.box;
    return box.height >= LEAST_LETTER_HEIGHT && box.width < 6 * box.height && box.height < 12 * box.width;
}

/// A frame, a fold or a rule, among letters of this height.
bool isLineArt(const Shape& shape, int height)
{
    const Rect& box = shape.box;
    const bool tall = box.height > 4 * height && (shape.area < 0.12 * box.area() || box.height > 5 * box.width);
    return tall || (box.width > 6 * height && box.height < 0.6 * height);
}

/// The boxes of the letters, grown by `reach` on each side, as ink in a grid of `cell` pixels.
Mat1b markLetters(const std::vector<Shape>& shapes, Size page, int height, Size reach, int cell)
{
    Mat1b grid(page.height / cell + 1, page.width / cell + 1, uchar{255});
    for (const Shape& shape : shapes)
    {
        const Rect& box = shape.box;
        if (isLineArt(shape, height) || box.height < 0.55 * height || box.width >= 12 * box.height)
            continue;
        const Point from = box.tl() - Point(reach), to = box.br() + Point(reach);
        grid(Rect(Point(from.x / cell, from.y / cell), Point(to.x / cell + 1, to.y / cell + 1)) &
             Rect(Point(), grid.size())) = 0;
    }
    return grid;
}

bool isBar(const Shape& shape, int height)
{
    return shape.box.height > height && shape.box.width > 3 * shape.box.height && shape.area > 0.55 * shape.box.area();
}

/// Or a margin, or a large heading.
bool isPicture(const Shape& shape, int height)
{
    return shape.box.height > 4 * height;
}

std::vector<Shape> shapesBesidePictures(const Mat1b& binary, int height)
{
    std::vector<Shape> shapes = shapesOf(Blobs(binary));
    shapes.erase(
        std::remove_if(shapes.begin(), shapes.end(), [=](const Shape& shape) { return isPicture(shape, height); }),
        shapes.end());
    return shapes;
}

int cellFor(int height)
{
    return std::max(height / 4, 1);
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

Mat1b withoutPictures(const Mat1b& binary, int height)
{
    const Blobs blobs(binary);
    const std::vector<Shape> shapes = shapesOf(blobs);
    Mat1b result = binary.clone();
    blobs.forEachRun([&](int y, Range columns, int blob) {
        if (isPicture(shapes[blob], height))
            std::fill(result[y] + columns.start, result[y] + columns.end, 255);
    });
    return result;
}

void eraseNonText(Mat1b& binary, int height)
{
    // Punctuation and accents lie this close to a letter.
    const Size reach(2 * height, height * 2 / 5);
    const Blobs blobs(binary);
    const std::vector<Shape> shapes = shapesOf(blobs);
    const int cell = cellFor(height);
    const Mat1b letters = markLetters(shapes, binary.size(), height, reach, cell);
    blobs.forEachRun([&](int y, Range columns, int blob) {
        const Rect& box = shapes[blob].box;
        if (isLineArt(shapes[blob], height) ||
            letters((box.y + box.height / 2) / cell, (box.x + box.width / 2) / cell) != 0)
            std::fill(binary[y] + columns.start, binary[y] + columns.end, 255);
    });
}

bool hasColumns(const Mat1b& binary, int height)
{
    // In letter heights. A gutter has mostly text within FLANK on both sides, over more lines than typewritten spaces
    // line up by chance.
    constexpr int FLANK = 18, TEXT_IN_FLANK = 14, GUTTER_HEIGHT = 8;
    const int cell = cellFor(height), flank = FLANK * height / cell;
    const Mat1b grid =
        markLetters(shapesBesidePictures(binary, height), binary.size(), height, Size(height * 2 / 5, 0), cell);
    std::vector<int> flankedRows(grid.cols), textBefore(grid.cols + 1);
    for (int y = 0; y < grid.rows; y++)
    {
        for (int x = 0; x < grid.cols; x++)
            textBefore[x + 1] = textBefore[x] + static_cast<int>(grid(y, x) == 0);
        for (int x = 0, gapStart = 0; x < grid.cols; x++)
        {
            if (grid(y, x) != 0)
                continue;
            const int text = std::min(textBefore[gapStart] - textBefore[std::max(gapStart - flank, 0)],
                                      textBefore[std::min(x + flank, grid.cols)] - textBefore[x]);
            for (int inGap = gapStart; inGap < x && text * cell >= TEXT_IN_FLANK * height; inGap++)
            {
                if (++flankedRows[inGap] * cell >= GUTTER_HEIGHT * height)
                    return true;
            }
            flankedRows[x] = 0;
            gapStart = x + 1;
        }
    }
    return false;
}

void invertBanners(Mat1b& binary, Mat1b grey, int height)
{
    constexpr int RIM = 3; // pixels at the bar's edge, which blur has made neither bar nor paper
    for (const Shape& shape : shapesOf(Blobs(binary)))
    {
        const Rect& box = shape.box;
        if (!isBar(shape, height) || box.height <= 4 * RIM)
            continue;
        const Rect inside(box.x + RIM, box.y + RIM, box.width - 2 * RIM, box.height - 2 * RIM);
        if (countNonZero(binary(inside).row(0)) + countNonZero(binary(inside).row(inside.height - 1)) >
            inside.width / 10)
            continue;
        const bool empty = countNonZero(binary(inside)) == 0;
        for (const Mat1b& image : {binary, grey})
        {
            Mat negative;
            normalize(~image(inside), negative, 0, 255, NORM_MINMAX);
            image((box + Size(2 * RIM, 2 * RIM) - Point(RIM, RIM)) & Rect(Point(), image.size())) = 255;
            if (!empty)
                negative.copyTo(image(inside));
        }
    }
}

bool hasBanner(const Mat1b& binary, int height)
{
    const std::vector<Shape> shapes = shapesOf(Blobs(binary));
    return std::any_of(shapes.begin(), shapes.end(), [height](const Shape& shape) { return isBar(shape, height); });
}

std::vector<Rect> findLineSamples(const Mat1b& binary, int height, size_t count)
{
    constexpr int LONGEST = 20; // heights: enough to tell words from their mirror image
    const int cell = cellFor(height);
    std::vector<Shape> letters = shapesBesidePictures(binary, height);
    for (Shape& letter : letters) // their middles alone, so that neighbouring lines do not join
    {
        const int trim = std::clamp((letter.box.height - cvCeil(0.55 * height)) / 2, 0, height / 3);
        letter.box = Rect(letter.box.x, letter.box.y + trim, letter.box.width, letter.box.height - 2 * trim);
    }
    std::vector<Rect> lines;
    for (const Shape& line :
         shapesOf(Blobs(markLetters(letters, binary.size(), height, Size(height * 3 / 4, 0), cell))))
    {
        const Rect box(line.box.tl() * cell, line.box.size() * cell);
        if (box.height < 2.2 * height && box.width > 3 * height)
            lines.push_back(box);
    }
    std::stable_sort(lines.begin(), lines.end(), [](const Rect& a, const Rect& b) { return a.width > b.width; });
    lines.resize(std::min(lines.size(), count));
    for (Rect& line : lines)
        line =
            Rect(line.x, line.y - height / 3, std::min(line.width, LONGEST * height), line.height + 2 * (height / 3)) &
            Rect(Point(), binary.size());
    return lines;
}

} // namespace cv::nick
