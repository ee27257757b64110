// SPDX-License-Identifier: Apache-2.0
#include "match/ink_map.hpp"

#include "layout/page.hpp"
#include "match/contrast.hpp"
#include "match/fingerprint.hpp"
#include "match/tints.hpp"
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
// The same for its detail, in which the small print shows too.
constexpr double DETAIL_LETTER = 15, DETAIL_PIXELS = 12e6;
constexpr double MAX_ZOOM = 1.3; // of the page's own pixels; more would only enlarge its blur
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

/// The part of the `grey` page that `mapping` takes to a picture of this size.
Mat1b resampled(Mat grey, const SharedMapping& mapping, Size size, const Scalar& paper)
{
    const Size2f whole = grey.size();
    const Matx23f linear = mapping->linearAt(mapping->toSource(Point2f(Size2f(size)) / 2));
    // Resampling would skip pixels where it shrinks by much.
    if (const double scale = std::sqrt(std::abs(determinant(linear.get_minor<2, 2>(0, 0)))); scale < 0.7)
        resize(grey, grey, Size(cvCeil(grey.cols * scale), cvCeil(grey.rows * scale)), 0, 0, INTER_AREA);
    const SharedMapping fromGrey = precededBy(scaling(grey.size(), whole), mapping);
    Mat1b result;
    resamplePage(
        grey, result, size, [&](Point2f point) { return fromGrey->toSource(point); }, paper);
    return result;
}

/// A hundredth of the page's mean side.
float rimOf(Size size)
{
    return static_cast<float>(size.width + size.height) / 200;
}

constexpr float MARGIN = 6; // rims

/// Whether it is the page's edge, a scanner's margin or a punched hole.
bool isForeign(const Shape& shape, Size size)
{
    const float rim = rimOf(size);
    const auto isWithin = [&](float rims) {
        const Box box = shape.box;
        return (box & grown({Point2f(), Size2f(size)}, -rims * rim, -rims * rim)).area() > box.area() - 1;
    };
    const auto shorter = static_cast<float>(std::min(shape.box.width, shape.box.height));
    return !isWithin(0.1F) || (!isWithin(1) && longerSide(shape.box) > 4 * rim) ||
           (!isWithin(MARGIN) && shorter > rim && shape.isSolid() && longerSide(shape.box) < 1.5F * shorter);
}

/// A signature or a stamp may run over the edge too, or touch a crease that does. This leaves only what no pen draws:
/// what is thick, and the long straight lines in the margin.
Mat1b withoutStrokes(const Mat1b& foreign)
{
    constexpr int SLANT = 5; // in pixels, by which a line may stray from the level or the upright
    const float margin = MARGIN * rimOf(foreign.size());
    const int length = cvCeil(2 * margin) | 1;
    const Rect all(Point(), foreign.size());
    Mat1b across, down;
    dilate(foreign, across, Mat1b(SLANT, 1, uchar{1}));
    dilate(foreign, down, Mat1b(1, SLANT, uchar{1}));
    Mat1b lines = opened(across, {length, 1}) | opened(down, {1, length});
    lines(Rect(grown(all, -margin, -margin)) & all) = 0;
    return lines | opened(foreign, {WIDEST_STROKE, WIDEST_STROKE});
}

Mat1b unreliableParts(const Mat1b& foreign)
{
    Mat1b parts;
    resize(foreign, parts, coarse(foreign.size()), 0, 0, INTER_AREA);
    parts = dilated(parts > 0, 3);
    rectangle(parts, Rect(Point(), parts.size()), 255, 2 * cvCeil(RIM * std::max(parts.cols, parts.rows)));
    resize(parts, parts, foreign.size(), 0, 0, INTER_NEAREST);
    return parts;
}

} // namespace

InkMap mapInk(const Mat& page, bool withDetail)
{
    constexpr int SPECK = 8, MIN_INK = 200;
    const photo::FlatPage flat = photo::findFlatPage(page, photo::findSheets(photo::Scene(page)).only());
    const Size cleaned = sizeWith(CLEANED_PIXELS, flat.size);
    const SharedMapping toCleaned =
        followedBy(flat.mapping ? flat.mapping : identityMapping(), scaling(flat.size, cleaned));
    const Mat source = greyPicture(toEightBitPicture(page));
    const Scalar paper = photo::paperColourOf(source, flat);
    const Mat1b grey = resampled(source, toCleaned, cleaned, paper);
    Mat1b binary;
    const PageCells cells = findMarks(grey, binary, POLARITY_DARK_ON_LIGHT);
    Page labelled(grey, binary, cells);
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
    Mat1b ink = contrastOf(grey);
    ink.setTo(0, dilated(foreign, 7));
    const double scale = std::min(LETTER / labelled.letterSize, 1.0);
    const auto margin = static_cast<float>(2 * LETTER / scale);
    const Rect content = Rect(grown(boundingRect(own), margin, margin)) & Rect(Point(), ink.size());
    const Size size = sizeWith(std::min(MAP_PIXELS, scale * scale * content.area()), content.size());
    const Matx33d toMap = scaling(content.size(), size) * translation(-content.tl());
    InkMap map{{}, {}, followedBy(toCleaned, toMap)};
    resize(ink(content), map.ink, size, 0, 0, INTER_AREA);
    map.ink *= gainOf(map.ink, own(content));
    resize(unreliableParts(foreign)(content), map.unreliable, coarse(size), 0, 0, INTER_NEAREST);
    if (withDetail)
    {
        const double zoom = std::min(DETAIL_LETTER / labelled.letterSize, MAX_ZOOM * flat.size.width / cleaned.width);
        const Size fine = sizeWith(std::min(DETAIL_PIXELS, zoom * zoom * cleaned.area()), cleaned);
        map.detail = {resampled(source, followedBy(toCleaned, scaling(cleaned, fine)), fine, paper),
                      homography(toMap)->boxFromSource(Rect(Point(), cleaned)),
                      unreliableParts(withoutStrokes(foreign)),
                      size,
                      1.0 * labelled.letterSize * fine.width / cleaned.width,
                      tintsOf(grey),
                      gainOf(ink, own)};
    }
    return map;
}

} // namespace cv::nick::match
