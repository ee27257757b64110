// SPDX-License-Identifier: Apache-2.0
#include "match/ink_map.hpp"

#include "layout/page.hpp"
#include "match/fingerprint.hpp"
#include "opencv2/nick/stages.hpp"
#include "photo/page_finder.hpp"
#include "photo/straighten.hpp"
#include "support/images/depth.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

using namespace layout;

// A map has letters of this size in pixels, at which a single digit still shows, unless it would exceed MAP_PIXELS.
constexpr double LETTER = 10, MAP_PIXELS = 1.2e6;
// The page is cleaned at a size that leaves it its thin strokes.
constexpr double CLEANED_PIXELS = 2.5e6;

Matx33d scaling(Size2f from, Size2f to)
{
    return Matx33d::diag({double{to.width} / from.width, double{to.height} / from.height, 1});
}

Size sizeWith(double pixels, Size2f shape)
{
    constexpr double LONGEST = 4000;
    const double scale = std::min(std::sqrt(pixels / shape.area()), LONGEST / std::max(shape.width, shape.height));
    return {cvCeil(shape.width * scale), cvCeil(shape.height * scale)};
}

/// The straightened page in grey, with the mapping to it.
InkMap straightened(const Mat& page)
{
    const std::optional<photo::FoundPage> found = photo::findOutline(photo::Scene(page));
    const photo::FlatPage flat = photo::findFlatPage(page, found ? std::optional(found->outline) : std::nullopt);
    const Size size = sizeWith(CLEANED_PIXELS, flat.size);
    const SharedMapping mapping = followedBy(flat.mapping ? flat.mapping : identityMapping(), scaling(flat.size, size));
    Mat grey = greyPicture(toEightBitPicture(page));
    const Scalar paper = photo::paperColourOf(grey, flat);
    // Resampling would skip pixels where it shrinks by much.
    if (const double scale = 1.0 * size.width / flat.size.width; scale < 0.7)
        resize(grey, grey, Size(cvCeil(grey.cols * scale), cvCeil(grey.rows * scale)), 0, 0, INTER_AREA);
    const SharedMapping fromGrey = precededBy(scaling(grey.size(), page.size()), mapping);
    Mat result;
    resamplePage(
        grey, result, size, [&](Point2f point) { return fromGrey->toSource(point); }, paper);
    return {result, {}, mapping};
}

/// Whether it is the page's edge, a scanner's margin or a punched hole.
bool isForeign(const Shape& shape, Size size)
{
    const auto rim = static_cast<float>(size.width + size.height) / 200;
    const auto isWithin = [&](float rims) {
        const Box box = shape.box;
        return (box & grown({Point2f(), Size2f(size)}, -rims * rim, -rims * rim)).area() > box.area() - 1;
    };
    const auto shorter = static_cast<float>(std::min(shape.box.width, shape.box.height));
    return !isWithin(0.1F) || (!isWithin(1) && longerSide(shape.box) > 4 * rim) ||
           (!isWithin(6) && shorter > rim && shape.isSolid() && longerSide(shape.box) < 1.5F * shorter);
}

Mat1b unreliableParts(const Mat1b& grey, const Mat1b& background, const Mat1b& foreign)
{
    // In cells. Text leaves more than half of any patch light.
    constexpr int CELL = 8, PATCH = 5, AROUND = 25, MARGIN = 7;
    constexpr double DARK = 0.5, RIM = 0.012;
    const Size size(divUp(grey.cols, CELL), divUp(grey.rows, CELL));
    Mat1b tones, paper, edge;
    resize(grey, tones, size, 0, 0, INTER_AREA);
    resize(background, paper, size, 0, 0, INTER_AREA);
    resize(foreign, edge, size, 0, 0, INTER_AREA);
    blur(tones, tones, Size(PATCH, PATCH));
    Mat1b parts = dilated(tones < DARK * dilated(paper, AROUND), MARGIN) | dilated(edge > 0, 3);
    rectangle(parts, Rect(Point(), size), 255, 2 * cvCeil(RIM * std::max(size.width, size.height)));
    resize(parts, parts, grey.size(), 0, 0, INTER_NEAREST);
    return parts;
}

} // namespace

InkMap mapInk(const Mat& page)
{
    constexpr int SPECK = 8, MIN_INK = 200, STROKE = 200, WIDEST_STROKE = 21;
    constexpr double DARKEST = 0.35; // of the paper: the least background, which keeps noise from being amplified
    const InkMap flat = straightened(page);
    Mat1b binary, background, ink;
    const PageCells cells = findMarks(flat.ink, binary, POLARITY_DARK_ON_LIGHT);
    Page labelled(flat.ink, binary, cells);
    Mat1b own = Mat1b::zeros(binary.size()), foreign = own.clone();
    for (Shape& shape : labelled.shapes)
    {
        shape.role = isForeign(shape, binary.size()) ? Role::RULE : Role::FREE;
        if (shape.area > SPECK)
            shape.paint(shape.role == Role::RULE ? foreign : own, 255);
    }
    if (countNonZero(own) < MIN_INK)
        return {};
    labelled.measureLetters();
    // findMarks() may classify panels and pictures differently in each capture. So the map is the plain contrast to the
    // background, which involves no decision.
    morphologyEx(flat.ink, background, MORPH_CLOSE, Mat1b(WIDEST_STROKE, WIDEST_STROKE, uchar{1}));
    divide(background - flat.ink, max(background, DARKEST * percentile(background, 0.9)), ink, 255);
    ink.setTo(0, dilated(foreign, 7));
    const double scale = std::min(LETTER / labelled.letterSize, 1.0);
    const auto margin = static_cast<float>(2 * LETTER / scale);
    const Rect content = Rect(grown(boundingRect(own), margin, margin)) & Rect(Point(), ink.size());
    const Size size = sizeWith(std::min(MAP_PIXELS, scale * scale * content.area()), content.size());
    resize(ink(content), ink, size, 0, 0, INTER_AREA);
    Mat1b strokes;
    resize(own(content), strokes, size, 0, 0, INTER_AREA);
    ink.convertTo(ink, CV_8U, 1.0 * STROKE / std::max(percentile(ink, 0.8, strokes > 128), 20));
    Mat1b unreliable;
    resize(unreliableParts(flat.ink, background, foreign)(content), unreliable, coarse(size), 0, 0, INTER_NEAREST);
    return {ink, unreliable, followedBy(flat.mapping, scaling(content.size(), size) * translation(-content.tl()))};
}

} // namespace cv::nick::match
