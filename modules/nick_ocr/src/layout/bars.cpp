// SPDX-License-Identifier: Apache-2.0
#include "layout/bars.hpp"

#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// The inside of a shape that is a dark ground with holes in it, in the shape's box; otherwise empty.
Mat1b insideOf(const Shape& shape, float letterSize)
{
    constexpr double MIN_FILL = 0.6, MIN_SOLID_RIM = 0.93, SQUARE = 0.97;
    const int shorter = std::min(shape.box.width, shape.box.height),
              longer = std::max(shape.box.width, shape.box.height);
    // A bold letter is as solid, but has few holes, and those across few of its rows. No letter is as wide as the cell
    // of a table, which may hold just one digit, and none has all four corners of a square around one capital.
    const bool isSquare = 2 * longer < 3 * shorter;
    const int fewestHoles = isSquare ? shorter / 2 : shape.box.width > 2 * shape.box.height ? shorter / 3 : shorter;
    if (static_cast<float>(shorter) < std::clamp(1.4F * letterSize, 12.F, 40.F) || 3 * shape.area < shape.box.area() ||
        static_cast<int>(shape.runs.size()) < shape.box.height + fewestHoles)
        return {};
    const std::vector<Point> hull = shape.hull();
    if (shape.area < MIN_FILL * contourArea(hull) ||
        (isSquare && contourArea(hull) < SQUARE * minAreaRect(hull).size.area()))
        return {};
    Mat1b within = Mat1b::zeros(shape.box.size()), inside;
    fillPoly(within, std::vector(1, hull), 255, LINE_8, 0, -shape.box.tl());
    erode(within, within, Mat(), Point(-1, -1), 1, BORDER_CONSTANT, 0);
    erode(within, inside, Mat(), Point(-1, -1), 1, BORDER_CONSTANT, 0);
    const Mat1b rim = within & ~inside;
    return countNonZero(rim & shape.mask()) > MIN_SOLID_RIM * countNonZero(rim) ? inside : Mat1b();
}

/// Those of the cells that the box touches. They are not copied.
Mat flagsUnder(const Rect& box, const PageCells& cells)
{
    const int side = cells.side;
    return cells.flags(
        Rect(Point(box.x / side, box.y / side), Point(divUp(box.br().x, side), divUp(box.br().y, side))));
}

} // namespace

void openBars(Page& page)
{
    const std::vector<int> shapes = page.freeShapes();
    const BoxIndex index(page.boxesInSource(), shapes);
    for (const int i : shapes)
    {
        const Rect box = page.shapes[i].box;
        Mat1b holes = page.shapes[i].role == Role::FREE ? insideOf(page.shapes[i], page.letterSize) : Mat1b();
        if (holes.empty())
            continue;
        // The bar itself, and the insides of its letters.
        for (const int part : filtered(index.within(box), [&](int k) {
                 const Rect own = page.shapes[k].box;
                 return k == i || ((own & box) == own && holes(page.shapes[k].runs[0].y - box.y,
                                                               page.shapes[k].runs[0].columns.start - box.x) != 0);
             }))
        {
            page.shapes[part].role = Role::GROUND;
            page.shapes[part].paint(holes, 0, box.tl());
            page.shapes[part].paint(page.binary, 255);
        }
        page.addShapes(holes, box.tl());
        flagsUnder(box, page.cells).setTo(CELL_LIGHT_TEXT);
    }
}

} // namespace cv::nick::layout
