// SPDX-License-Identifier: Apache-2.0
#include "tables/ruling.hpp"

#include "support/images/blobs.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// Calls `visit(y, Range columns)` for each run of set pixels.
template <class Visit>
void forEachSetRun(const Mat1b& mask, const Visit& visit)
{
    for (int y = 0; y < mask.rows; y++)
    {
        const uchar *row = mask[y], *end = row + mask.cols;
        for (const uchar* at = row; at != end;)
        {
            const auto* first = static_cast<const uchar*>(std::memchr(at, 255, end - at));
            if (first == nullptr)
                break;
            at = std::find(first, end, 0);
            visit(y, Range(static_cast<int>(first - row), static_cast<int>(at - row)));
        }
    }
}

Mat1b longRunsOf(const Mat1b& mask, int minLength)
{
    Mat1b kept = Mat1b::zeros(mask.size());
    forEachSetRun(mask, [&](int y, Range columns) {
        if (columns.size() >= minLength)
            std::fill_n(&kept(y, columns.start), columns.size(), 255);
    });
    return kept;
}

/// The usual width of the strokes of a mask and its transpose: the shorter of the runs through a pixel.
int thicknessOf(const Mat1b& mask, const Mat1b& turned)
{
    // A stroke has as many short runs as it is long, and few long ones.
    std::array<int, 256> counts{};
    for (const Mat1b& image : {mask, turned})
        forEachSetRun(image, [&](int /*y*/, Range columns) { counts.at(std::min(columns.size(), 255))++; });
    return std::max(cvRound(quantile(counts, 0.5)), 1);
}

/// The straight lines that run along the rows of a mask.
struct Lines
{
    Lines(const Mat1b& mask, float minLength, float maxThickness)
    {
        // A line that is not quite level steps from row to row.
        Mat1b widened;
        dilate(mask, widened, Mat1b(2, 1, uchar{1}));
        const Mat1b lengthy = longRunsOf(widened, cvRound(minLength));
        const Blobs blobs(lengthy == 0);
        std::vector<Rect> bounds(blobs.count());
        std::vector<int> areas(blobs.count());
        blobs.forEachRun([&](int y, Range columns, int blob) {
            bounds[blob] |= Rect(columns.start, y, columns.size(), 1);
            areas[blob] += columns.size();
        });
        const auto isThin = [&](int blob) {
            const double width = 1.0 * areas[blob] / bounds[blob].width - 1;
            return width <= std::max<double>(maxThickness, bounds[blob].width / 40.0) &&
                   4 * width <= bounds[blob].width;
        };
        pixels = Mat1b::zeros(mask.size());
        blobs.paint(pixels, isThin);
        pixels &= mask;
        for (const int blob : filtered(indices(bounds.size()), isThin))
        {
            boxes.emplace_back(bounds[blob]);
            thickness = std::max(thickness, cvCeil(1.0 * areas[blob] / bounds[blob].width) - 1);
        }
    }

    /// The lines without the strokes that cross them. A letter that stands on one keeps the nearer half of it.
    Mat1b bare(const Mat1b& mask) const
    {
        if (boxes.empty())
            return pixels;
        // The edge of a line is ragged, so a stroke has to reach further.
        Mat1b ragged, standing, crossing;
        dilate(pixels, ragged, Mat1b(3, 1, uchar{1}));
        const Mat1b strokes = mask & ~ragged;
        dilate(strokes, standing, Mat1b(2 * ((thickness + 1) / 2) + 3, 1, uchar{1}));
        morphologyEx(strokes, crossing, MORPH_CLOSE, Mat1b((thickness + 4) | 1, 3, uchar{1}));
        return ragged & ~(standing | crossing);
    }

    Mat1b pixels;
    std::vector<Box> boxes;
    int thickness = 0;
};

/// One shape, turned so that its lines run along the rows and the columns.
class AlignedShape
{
public:
    AlignedShape(const Shape& shape, const Box& box, const Mapping& mapping) : origin_(box.tl() - Point2f(1, 1))
    {
        const Matx23d linear = mapping.linearAt(middleOf(shape.box));
        const Matx33d toPlane(linear(0, 0), linear(0, 1), linear(0, 2), linear(1, 0), linear(1, 1), linear(1, 2), 0, 0,
                              1);
        toMask_ = betweenCentres(translation(-origin_) * toPlane * translation(shape.box.tl())).get_minor<2, 3>(0, 0);
        warpAffine(shape.mask(), mask, toMask_, Size(cvCeil(box.width) + 2, cvCeil(box.height) + 2), INTER_NEAREST);
        transposed = mask.t();
    }

    Box inPlane(const Box& box) const { return box + origin_; }

    Mat1b inSource(const Mat1b& image, Size size) const
    {
        Mat1b result;
        warpAffine(image, result, toMask_, size, INTER_NEAREST | WARP_INVERSE_MAP);
        return result;
    }

    /// Whether all four sides are drawn, from corner to corner.
    bool isRectangle(int thickness) const
    {
        // A band that is broad for the shape's size would take in the curves of an 8 or a B.
        const int band = std::clamp(std::min(mask.rows, mask.cols) / 7, 3, thickness + 3);
        const auto isDrawn = [](const Mat1b& side) {
            Mat1b any;
            reduce(side, any, 0, REDUCE_MAX);
            return countNonZero(any) >= 0.93 * (side.cols - 2);
        };
        return isDrawn(mask.rowRange(0, band)) && isDrawn(mask.rowRange(mask.rows - band, mask.rows)) &&
               isDrawn(transposed.rowRange(0, band)) && isDrawn(transposed.rowRange(mask.cols - band, mask.cols));
    }

    Mat1b mask, transposed;

private:
    Point2f origin_;
    Matx23d toMask_;
};

class RuleFinder
{
public:
    RuleFinder(Page& page, const Mapping& mapping)
        : page_(page), mapping_(mapping), size_(page.letterSize), boxes_(page.boxesIn(mapping)),
          index_(boxes_, page.freeShapes())
    {}

    Ruling find()
    {
        // The boxes of shapes can overlap without end, as those of nested frames do.
        constexpr float MAX_PAGE_AREAS = 6;
        std::vector<int> large = filtered(page_.freeShapes(), [&](int i) {
            return longerSide(boxes_[i]) >= 1.4F * size_ && !page_.shapes[i].dotted;
        });
        sortBy(large, [&](int i) { return boxes_[i].area(); });
        float budget = MAX_PAGE_AREAS * static_cast<float>(page_.grey.total());
        for (const int i : large)
        {
            if (!mayHoldLines(i))
                continue;
            budget -= boxes_[i].area();
            if (budget > 0)
                examine(i);
        }
        markBoxedShapes();
        return ruling_;
    }

private:
    /// Whether a shape of about its size stands on the same line, as the next letter of a heading does.
    bool hasLetterBeside(int i) const
    {
        const Box& box = boxes_[i];
        const std::vector<int> around = index_.within(grown(box, box.height / 2, 0));
        return std::any_of(around.begin(), around.end(), [&](int other) {
            const Box& next = boxes_[other];
            return other != i && ratioOf(box.height, next.height) < 1.7F && overlapX(box, next) < box.height / 5 &&
                   overlapY(box, next) > 0.8F * std::min(box.height, next.height) && next.width < 2 * next.height &&
                   next.height < 8 * next.width;
        });
    }

    /// Whether it stands between letters of a heading that are about as high as it is long.
    bool isDash(int i) const
    {
        const Box& box = boxes_[i];
        const std::vector<int> around = index_.within(grown(box, box.width / 2, 0));
        return box.width > 5 * box.height && countIf(around, [&](int other) {
                                                 return ratioOf(boxes_[other].height, box.width) < 2.5F &&
                                                        boxes_[other].width < 2 * boxes_[other].height;
                                             }) > 0;
    }

    /// Whether this line of the shape runs under other letters. Descenders make a short underline look like a word.
    bool underlinesLetters(int i, const Box& line) const
    {
        const auto standsOn = [&](int other) {
            const Box& letter = boxes_[other];
            return other != i && letter.height > size_ / 2 && overlapX(letter, line) > 0.9F * letter.width &&
                   bottomOf(letter) < bottomOf(line);
        };
        return line.width > 0.9F * boxes_[i].width && line.width > 3 * boxes_[i].height &&
               countIf(index_.within(grown(line, 0, size_ / 2)), standsOn) >= 3;
    }

    bool isLong(const Box& box) const { return box.width >= 9 * box.height && box.width >= 4 * size_; }
    bool isTall(const Box& box) const { return box.height >= 9 * box.width && box.height >= 3 * size_; }

    bool mayHoldLines(int i) const
    {
        const Box& box = boxes_[i];
        const Shape& shape = page_.shapes[i];
        // A box has two runs in a row or more, and little ink.
        // The dark part of a halftone is as open, but has a hole every few pixels.
        const bool isOpen = (std::min(box.width, box.height) < 4 * size_ ||
                             static_cast<float>(shape.runs.size()) * size_ < 0.7F * box.area()) &&
                            2 * static_cast<float>(shape.area) < box.area() &&
                            std::min(box.width, box.height) >= 0.6F * size_;
        return isLong(box) || isTall(box) || isOpen ||
               (longerSide(box) > 20 * size_ && std::min(box.width, box.height) < 4 * size_);
    }

    void examine(int i)
    {
        const Box box = boxes_[i];
        const AlignedShape aligned(page_.shapes[i], box, mapping_);
        const int thickness = thicknessOf(aligned.mask, aligned.transposed);
        const float slenderness = longerSide(box) / static_cast<float>(thickness);
        const bool isRectangle = slenderness >= 7 && box.height >= 1.4F * size_ &&
                                 std::min(box.width, box.height) > 3.F * static_cast<float>(thickness) &&
                                 aligned.isRectangle(thickness);
        const bool isLetter = (box.width < 2 * box.height && hasLetterBeside(i)) || isDash(i);
        if (!isRectangle && (isLetter || (slenderness < 14 && !isLong(box) && !isTall(box))))
            return;

        const float least = std::max(3 * size_, 10.F * static_cast<float>(thickness));
        const Lines across(aligned.mask, std::min(least, 0.85F * std::max(box.width, size_)), size_ / 2);
        const Lines down(aligned.transposed, std::min(least, 0.85F * std::max(box.height, size_)), size_ / 2);
        const Mat1b downPixels = down.pixels.t();
        const double straight =
            1.0 * countNonZero(across.pixels | downPixels) / std::max(countNonZero(aligned.mask), 1);
        // Its teeth are spread along it, unlike the stems of a word in capitals.
        const bool isComb = down.boxes.size() >= 3 && straight > 0.8 && box.width > 2 * box.height &&
                            2 * unionOf(down.boxes, indices(down.boxes.size())).height > box.width;
        const bool isFrame = isRectangle || isComb || isTall(box) || (box.height > 3 * size_ && slenderness > 30);
        const bool holdsText = straight > 0.7 && index_.within(grown(box, -size_ / 2, -size_ / 2)).size() > 2;
        const bool isUnderline = std::any_of(across.boxes.begin(), across.boxes.end(), [&](const Box& line) {
            return (isLong(box) && line.width > 8 * box.height) || underlinesLetters(i, aligned.inPlane(line));
        });
        // The stems of the letters on an underline are no rules.
        const bool hasSides = isFrame || (holdsText && !(isUnderline && across.boxes.size() == 1));
        if (straight == 0 || (!hasSides && !isUnderline))
            return;

        Mat1b bare = across.bare(aligned.mask), lines = across.pixels;
        for (const Box& line : across.boxes)
            ruling_.across.push_back(aligned.inPlane(line));
        if (hasSides)
        {
            bare =
                bare | Mat1b(down.bare(aligned.transposed).t()) | (dilated(across.pixels, 3) & dilated(downPixels, 3));
            lines = lines | downPixels;
            for (const Box& line : down.boxes)
                ruling_.down.push_back(aligned.inPlane(transposed(line)));
        }
        keepRemains(i, aligned, bare, dilated(lines, 3), hasSides);
    }

    /// Makes shapes of what is left without the `bare` lines, unless it is only a bump on `lines` or a round corner.
    void keepRemains(int i, const AlignedShape& aligned, const Mat1b& bare, const Mat1b& lines, bool hasCorners)
    {
        const Rect box = page_.shapes[i].box;
        const Mat1b remains = page_.shapes[i].mask() & aligned.inSource(aligned.mask & ~bare, box.size());
        const Mat1b onLines = aligned.inSource(lines, box.size());
        page_.shapes[i].role = Role::RULE;
        for (const int part : page_.addShapes(remains, box.tl()))
        {
            Shape& shape = page_.shapes[part];
            shape.onRule = true;
            const Box place = boxOf(shape, mapping_), inner = grown(boxes_[i], -2, -2);
            const bool isCorner = hasCorners && (place.x < inner.x || rightOf(place) > rightOf(inner)) &&
                                  boxes_[i].height > 1.5F * size_ &&
                                  (place.y < inner.y || bottomOf(place) > bottomOf(inner)) && place.width < 2 * size_;
            if (isCorner || countNonZero(shape.mask() & onLines(shape.box - box.tl())) > 0.7 * shape.area)
                shape.role = Role::RULE;
        }
    }

    /// Marks the shapes that stand in a box of their own. The sides of such boxes are not borders between a table's
    /// cells, so they are removed from the ruling.
    void markBoxedShapes()
    {
        const BoxIndex sides(ruling_.down);
        std::vector<bool> isSide(ruling_.down.size());
        for (const int i : ruling_.down.empty() ? std::vector<int>() : page_.freeShapes())
        {
            const Box box = boxOf(page_.shapes[i], mapping_);
            const std::vector<int> around =
                filtered(sides.within(grown(box, 2 * box.height, box.height / 4)),
                         [&](int side) { return ruling_.down[side].height < 3.5F * box.height; });
            float before = HUGE_VALF, after = HUGE_VALF;
            for (const int side : around)
            {
                const float offset = middleOf(ruling_.down[side]).x - middleOf(box).x;
                float& nearest = offset < 0 ? before : after;
                nearest = std::min(nearest, std::abs(offset));
            }
            page_.shapes[i].boxed = before + after < 3 * box.height && ratioOf(before, after) < 1.7F;
            for (const int side : around)
                isSide[side] = isSide[side] || page_.shapes[i].boxed;
        }
        const std::vector<int> kept = filtered(indices(isSide.size()), [&](int side) { return !isSide[side]; });
        ruling_.down = mapped(kept, [&](int side) { return ruling_.down[side]; });
    }

    Page& page_;
    const Mapping& mapping_;
    float size_;
    std::vector<Box> boxes_;
    BoxIndex index_;
    Ruling ruling_;
};

} // namespace

Ruling Ruling::rotated(int degrees) const
{
    const SharedMapping turn = homography(rotation(degrees));
    const auto move = [&](const Box& box) { return turn->boxFromSource(box); };
    const bool swaps = degrees % 180 != 0;
    return {mapped(swaps ? down : across, move), mapped(swaps ? across : down, move)};
}

Ruling findRuling(Page& page, const Mapping& mapping)
{
    return RuleFinder(page, mapping).find();
}

} // namespace cv::nick::layout
