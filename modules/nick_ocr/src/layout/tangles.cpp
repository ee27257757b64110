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
    const Box seen = homography(turn)->boxFromSource(Box(Point2f(), Size2f(darkness.size())));
    const Matx23d toLevel = betweenCentres(translation(-seen.tl()) * turn).get_minor<2, 3>(0, 0);
    Mat1s level;
    GaussianBlur(darkness, level, Size(), std::max(0.4 / std::sqrt(std::abs(determinant(linear))) - 0.3, 0.1));
    warpAffine(level.clone(), level, toLevel, Size(cvCeil(seen.width / 2), cvCeil(seen.height / 2)) * 2);
    Mat1b result;
    warpAffine(learned::coverOf(learned::tangleNetwork().run(level)), result, toLevel, darkness.size(),
               INTER_LINEAR | WARP_INVERSE_MAP);
    return result;
}

/// What the network makes of an area of the page.
struct Text
{
    /// `own` marks the ink that gives the contrast, and `size` is that of the letters. No `cover` is found without
    /// contrast.
    Text(const Page& page, const Mapping& plane, const Rect& area_, const Mat1b& own, float size)
        : area(area_), paper(percentile(page.grey(area), 0.7)), contrast(paper - percentile(page.grey(area), 0.1, own))
    {
        if (contrast <= 0)
            return;
        Mat1s darkness;
        page.grey(area).convertTo(darkness, CV_16S, -1.0 * UNet::ONE / contrast, 1.0 * UNet::ONE * paper / contrast);
        const Matx22d linear = plane.linearAt(middleOf(area)).get_minor<2, 2>(0, 0);
        cover = textIn(darkness, linear * (LETTER / size / std::sqrt(std::abs(determinant(linear)))));
    }

    Mat1b ink() const
    {
        constexpr int INKED = 110;
        return cover > INKED;
    }

    /// Lightens these pixels of the page's picture, so that only the text is left there.
    void redraw(Page& page, const Mat1b& where) const
    {
        if (page.picture.data == page.source.data)
            page.picture = page.source.clone();
        Mat picture = page.picture(area), redrawn;
        const Mat1b clear = ~dilated(page.binary(area) == 0, 5);
        merge(std::vector<Mat>(picture.channels(), Mat(255 - cover * (1.0 * contrast / paper))), redrawn);
        multiply(redrawn, mean(picture, clear), redrawn, 1.0 / 255);
        Mat(cv::max(redrawn, picture)).copyTo(picture, where);
    }

    Rect area;
    int paper, contrast;
    Mat1b cover;
};

/// Whether the shape held both a stroke and some letters, and has been parted.
bool part(Page& page, int i, const Mapping& plane)
{
    // The shape is left alone without enough of both kinds.
    constexpr int FEWEST_LETTERS = 2;
    constexpr double LEAST_PEN = 0.3;
    // A halftone or a drawing falls into more pieces than this for each that is like a letter.
    constexpr int MOST_CRUMBS = 8;
    const Shape shape = page.shapes[i];
    const Rect area = Rect(grown(shape.box, page.letterSize, page.letterSize)) & Rect(Point(), page.grey.size());
    Mat1b own = Mat1b::zeros(area.size());
    shape.paint(own, 255, area.tl());
    // A headline's letter is as large and as open, but has few strokes in a row, and a stem of over half a letter.
    const bool isPlain =
        static_cast<int>(shape.runs.size()) < 3 * shape.box.height && shape.box.width < 2 * shape.box.height;
    if (isPlain &&
        static_cast<float>(countNonZero(eroded(own, cvRound(page.letterSize / 2) | 1))) > page.letterSize / 2)
        return false;
    const Text text(page, plane, area, own, page.letterSize);
    if (text.cover.empty())
        return false;
    const Mat1b ink = own & text.ink();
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
    text.redraw(page, dilated(own, 2 * cvCeil(page.letterSize / 10) + 1));
    return true;
}

/// Draws these letters again where they meet the `rules`, whose mask still holds them.
void restore(Page& page, const Mapping& plane, const std::vector<int>& cut, const Rect& inner, const Mat1b& rules)
{
    const std::vector<float> heights = mapped(cut, [&](int i) { return boxOf(page.shapes[i], plane).height; });
    const float size = std::clamp(quantileOf(heights, 0.6), 0.8F * page.letterSize, 4 * page.letterSize);
    const Rect area = Rect(grown(inner, size / 2, size / 2)) & Rect(Point(), page.grey.size());
    Mat1b letters = Mat1b::zeros(area.size()), own = letters.clone();
    for (const int i : cut)
        page.shapes[i].paint(letters, 255, area.tl());
    const Text text(page, plane, area, letters, size);
    if (text.cover.empty())
        return;
    rules(inner).copyTo(own(inner - area.tl()));
    const Mat1b band = dilated(own & ~letters, 2 * cvCeil(size / 10) + 1);
    const bool isBoxed = countIf(cut, [&](int i) { return page.shapes[i].boxed; }) > 0;
    page.setRole(cut, Role::REPLACED);
    for (const int i : page.addShapes((letters & ~band) | (own & band & text.ink()), area.tl()))
    {
        page.shapes[i].onRule = true;
        page.shapes[i].boxed = isBoxed;
    }
    text.redraw(page, band);
}

} // namespace

void restoreCutLetters(Page& page, const Mapping& plane)
{
    const std::vector<int> cut = filtered(page.freeShapes(), [&](int i) {
        return page.shapes[i].onRule && !page.cells.at(middleOf(page.shapes[i].box), CELL_PICTURE | CELL_LIGHT_TEXT);
    });
    if (cut.empty())
        return;
    Mat1b rules = Mat1b::zeros(page.grey.size());
    for (const Shape& shape : page.shapes)
    {
        if (shape.role == Role::RULE)
            shape.paint(rules, 255);
    }
    // The rule may hide all of a point between two letters.
    const Point2f along = plane.toSource({1, 0}) - plane.toSource({0, 0});
    const Point2f reach = Point2f(1 + std::abs(along.x), 1 + std::abs(along.y)) * page.letterSize / 2;
    const std::vector<Box> boxes = mapped(cut, [&](int i) { return grown(page.shapes[i].box, reach.x, reach.y); });
    // The boxes of long rows on a slant can overlap without end.
    constexpr double MAX_PAGE_AREAS = 2;
    double budget = MAX_PAGE_AREAS * static_cast<double>(rules.total());
    for (const std::vector<int>& near : clustersOf(boxes))
    {
        const Rect inner = Rect(unionOf(boxes, near)) & Rect(Point(), rules.size());
        budget -= inner.area();
        if (budget > 0)
            restore(page, plane, mapped(near, [&](int i) { return cut[i]; }), inner, rules);
    }
}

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
