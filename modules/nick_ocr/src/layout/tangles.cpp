// SPDX-License-Identifier: Apache-2.0
#include "layout/tangles.hpp"

#include "learned/unet.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

using learned::UNet;

/// The network sees letters of this size, in pixels.
constexpr float LETTER = 20;

/// Whether it is too large for a word, and too open for a blot or for bold type.
bool mayBeTangle(const Shape& shape, const Box& box, const Page& page)
{
    constexpr float LOWEST = 2.3F, NARROWEST = 3, FULLEST = 0.35F; // the first two are in letters
    return box.height > LOWEST * page.letterSize && box.width > NARROWEST * page.letterSize &&
           static_cast<float>(shape.area) < FULLEST * box.area() &&
           !page.cells.at(middleOf(shape.box), CELL_PICTURE | CELL_LIGHT_TEXT);
}

/// How far text covers each pixel, from 0 to 255. The `linear` part of a mapping makes the text level and scales it.
Mat1b textIn(const Mat1s& darkness, Matx22d linear)
{
    const Matx33d turn(linear(0, 0), linear(0, 1), 0, linear(1, 0), linear(1, 1), 0, 0, 0, 1);
    const Box seen = homography(turn.inv())->boxFromSource(Box(Point2f(), Size2f(darkness.size())));
    const Matx23d toLevel = betweenCentres(translation(-seen.tl()) * turn).get_minor<2, 3>(0, 0);
    Mat1s level;
    GaussianBlur(darkness, level, Size(), std::max(0.4 / std::sqrt(std::abs(determinant(linear))) - 0.3, 0.1));
    warpAffine(level.clone(), level, toLevel, Size(cvCeil(seen.width / 2), cvCeil(seen.height / 2)) * 2);
    Mat1b result;
    warpAffine(learned::coverOf(learned::tangleNetwork().run(level)), result, toLevel, darkness.size(),
               INTER_LINEAR | WARP_INVERSE_MAP);
    return result;
}

/// Whether the shape held both a stroke and some letters, and has been parted.
bool part(Page& page, int i, const Mapping& plane)
{
    // A part of the shape is ink of the text from this cover on. The shape is left alone without enough of both kinds.
    constexpr int INKED = 110, FEWEST_LETTERS = 2;
    constexpr double LEAST_PEN = 0.3;
    // A halftone or a drawing falls into more pieces than this for each that is like a letter.
    constexpr int MOST_CRUMBS = 8;
    const Shape shape = page.shapes[i];
    const Rect area = Rect(grown(shape.box, page.letterSize, page.letterSize)) & Rect(Point(), page.grey.size());
    Mat1b own = Mat1b::zeros(area.size());
    shape.paint(own, 255, area.tl());
    // A headline's letter is as large and as open, but has few strokes in a row, and a stem of over half a letter.
    if (static_cast<int>(shape.runs.size()) < 3 * shape.box.height && shape.box.width < 2 * shape.box.height &&
        static_cast<float>(countNonZero(eroded(own, cvRound(page.letterSize / 2) | 1))) > page.letterSize / 2)
        return false;
    const int paper = percentile(page.grey(area), 0.7), contrast = paper - percentile(page.grey(area), 0.1, own);
    if (contrast <= 0)
        return false;
    Mat1s darkness;
    page.grey(area).convertTo(darkness, CV_16S, -1.0 * UNet::ONE / contrast, 1.0 * UNet::ONE * paper / contrast);
    const Matx22d linear = plane.linearAt(middleOf(shape.box)).get_minor<2, 2>(0, 0);
    const Mat1b text = textIn(darkness, linear * (LETTER / page.letterSize / std::sqrt(std::abs(determinant(linear)))));
    const Mat1b ink = own & (text > INKED);
    const auto isLetter = [&](const Shape& piece) {
        return !piece.isSimple() && static_cast<float>(longerSide(piece.box)) > 0.7F * page.letterSize;
    };
    const std::vector<Shape> pieces = shapesOf(Blobs(~ink));
    const int letters = countIf(pieces, isLetter);
    if (letters < FEWEST_LETTERS || static_cast<int>(pieces.size()) > MOST_CRUMBS * letters ||
        countNonZero(ink) > (1 - LEAST_PEN) * shape.area)
        return false;

    page.shapes[i].role = Role::REPLACED;
    page.addShapes(ink, area.tl());
    if (page.picture.data == page.source.data)
        page.picture = page.source.clone();
    Mat picture = page.picture(area), redrawn;
    const Mat1b clear = ~dilated(page.binary(area) == 0, 5);
    merge(std::vector<Mat>(picture.channels(), Mat(255 - text * (1.0 * contrast / paper))), redrawn);
    multiply(redrawn, mean(picture, clear), redrawn, 1.0 / 255);
    Mat(cv::max(redrawn, picture)).copyTo(picture, dilated(own, 2 * cvCeil(page.letterSize / 10) + 1));
    return true;
}

} // namespace

std::vector<Rect> untangle(Page& page, const Mapping& plane)
{
    // Drawings have any number of such shapes. Those that are looked at may cover this many letters in all.
    constexpr float MOST_LETTERS = 1500;
    const std::vector<Box> boxes = page.boxesIn(plane);
    std::vector<int> chosen =
        filtered(page.freeShapes(), [&](int i) { return mayBeTangle(page.shapes[i], boxes[i], page); });
    sortBy(chosen, [&](int i) { return boxes[i].area(); });
    std::vector<Rect> strokes;
    float left = MOST_LETTERS * page.letterSize * page.letterSize;
    for (const int i : chosen)
    {
        left -= grown(page.shapes[i].box, page.letterSize, page.letterSize).area();
        if (left > 0 && part(page, i, plane))
            strokes.push_back(page.shapes[i].box);
    }
    return strokes;
}

} // namespace cv::nick::layout
