// SPDX-License-Identifier: Apache-2.0
#include "ocr/layout/lines_of_text.hpp"

#include <algorithm>

#include "ocr/layout/letters.hpp"

namespace cv::nick {
namespace {

std::vector<Shape> shapesBesidePictures(const Mat1b& binary, int height)
{
    std::vector<Shape> shapes = shapesOf(Blobs(binary));
    shapes.erase(
        std::remove_if(shapes.begin(), shapes.end(), [=](const Shape& shape) { return isPicture(shape, height); }),
        shapes.end());
    return shapes;
}

} // namespace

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
