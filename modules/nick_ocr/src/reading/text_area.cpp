// SPDX-License-Identifier: Apache-2.0
#include "reading/text_area.hpp"

#include "engines/words.hpp"
#include "layout/strip.hpp"
#include "support/images/depth.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick {

using layout::Box;

TextArea TextArea::of(const RotatedRect& rectangle, Point2f direction)
{
    constexpr float FAR_LONGER = 1.8F;
    const float radians = rectangle.angle * static_cast<float>(CV_PI / 180);
    TextArea area{{}, {std::cos(radians), std::sin(radians)}, rectangle.size};
    const bool isLong = layout::ratioOf(area.size.width, area.size.height) > FAR_LONGER;
    if (isLong ? area.size.height > area.size.width
               : std::abs(area.down().dot(direction)) > std::abs(area.along.dot(direction)))
        area = {{}, area.down(), {area.size.height, area.size.width}};
    area.along *= area.along.dot(direction) < 0 ? -1 : 1;
    area.corner = rectangle.center - area.toSource(Point2f(area.size) / 2);
    return area;
}

Box TextArea::boxOf(const TextArea& other) const
{
    layout::PointBounds bounds;
    for (const Point2f own :
         {Point2f(), Point2f(other.size.width, 0), Point2f(0, other.size.height), Point2f(other.size)})
        bounds.add(fromSource(other.toSource(own)));
    return bounds.box();
}

Rect TextArea::boxInSource() const
{
    const Box box = of(Box()).boxOf(*this);
    return {Point(cvFloor(box.x), cvFloor(box.y)), Point(cvCeil(box.br().x), cvCeil(box.br().y))};
}

namespace {

/// The area as a picture of this size. A `slant` above 0 sets letters upright that lean to the right.
Mat cutOut(const Mat& source, const TextArea& area, Size size, float slant)
{
    const float pixel = area.size.height / static_cast<float>(size.height),
                step = area.size.width / static_cast<float>(size.width);
    // Where the line shrinks, each of its pixels is the mean of several samples.
    const int factor = std::clamp(cvCeil(pixel - 0.25F), 1, std::min(8, INT16_MAX / (size.width + 1)));
    const Point2d across = area.along * (step / static_cast<float>(factor));
    const Point2d down = (area.down() - slant * area.along) * (pixel / static_cast<float>(factor));
    const Point2f corner = area.toSource({slant * area.size.height / 2, 0});
    const Matx33d toSource(across.x, down.x, corner.x, across.y, down.y, corner.y, 0, 0, 1);
    Mat line;
    warpAffine(source, line, betweenCentres(toSource).get_minor<2, 3>(0, 0), size * factor,
               INTER_CUBIC | WARP_INVERSE_MAP, BORDER_REPLICATE);
    resize(line, line, size, 0, 0, INTER_AREA);
    return line;
}

} // namespace

Words readArea(Network& network, const Mat& source, const TextArea& area, const AreaStyle& style)
{
    const int rows = network.requirements().lineRows;
    const float pixel = area.size.height / static_cast<float>(rows);
    const Size size(cvCeil(std::clamp(area.size.width / pixel * style.stretch, 1.F, layout::MAX_STRIP_COLUMNS)), rows);
    const float step = area.size.width / static_cast<float>(size.width);
    std::vector<Mat> views{cutOut(source, area, size, 0)};
    if (style.isThorough)
    {
        // Each has a margin, as a share of the height, and a slant.
        for (const auto& [margin, slant] :
             {std::pair{-0.08F, 0.F}, {-0.15F, 0.F}, {0.F, 0.3F}, {-0.08F, 0.3F}, {-0.15F, 0.3F}})
            views.push_back(cutOut(source,
                                   area.part(layout::grown(Box(Point2f(), area.size), 0, margin * area.size.height)),
                                   size, slant));
        for (Mat& view : views)
        {
            view = greyPicture(view);
            normalize(view, view, 0, 255, NORM_MINMAX);
        }
    }

    const Rect all(Point(), source.size());
    const Words words = mapped(network.readViews(views, style.alphabet).words, [&](TextBox word) {
        const Box seen = word.box, own(seen.x * step, seen.y * pixel, seen.width * step, seen.height * pixel);
        word.box = area.part(own).boxInSource() & all;
        return PlacedWord{word, own.x, layout::rightOf(own)};
    });
    return filtered(words, [](const PlacedWord& placed) { return !placed.word.box.empty(); });
}

ReadLine lineOf(const Words& words)
{
    ReadLine line{"", boxesOf(words)};
    line.text = joinWords(line.words);
    return line;
}

} // namespace cv::nick
