// SPDX-License-Identifier: Apache-2.0
#include "layout/strip.hpp"

#include "support/images/depth.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// Temporary labels in the page's black-and-white image, where all other ink is 0.
constexpr uchar OWN = 100, SHARED = 200;

void paintLine(Page& page, const Line& line)
{
    for (const int i : line.shapes())
        page.shapes[i].paint(page.binary, OWN);
    for (const int i : line.shared)
        page.shapes[i].paint(page.binary, SHARED);
    if (line.dropCap >= 0)
        page.shapes[line.dropCap].paint(page.binary, OWN);
}

/// Makes `darkest` black and `paper` white, and applies the gamma.
void stretchContrast(Mat1b& grey, int darkest, int paper, float gamma)
{
    // In grey levels. A smaller range would amplify the noise of a line that is nearly blank.
    constexpr int MIN_RANGE = 16;

    Mat1b levels(1, 256);
    for (int i = 0; i < 256; i++)
        levels(i) = saturate_cast<uchar>(
            255 * std::pow(std::max(1.0 * (i - darkest) / std::max(paper - darkest, MIN_RANGE), 0.0), gamma));
    LUT(grey, levels, grey);
}

} // namespace

Strip::Strip(Page& page, const Line& line, const StripStyle& style)
{
    // Capitals and digits are read best with the room that descenders would take.
    constexpr float MIN_DESCENT = 0.2F, END_MARGIN = 0.1F;
    // The black-and-white page drops small dots, so a full stop is looked for in the grey.
    constexpr float STOP_ROOM = 0.6F;
    const float descent = std::max(line.descent, MIN_DESCENT * line.ascent);
    const float top = -line.ascent * (1 + style.margin), bottom = descent + style.margin * line.ascent;
    rows_ = style.rows > 0 ? style.rows : cvCeil(bottom - top);
    const float pixel = (bottom - top) / static_cast<float>(rows_);
    const float step = std::max(pixel / style.stretch, line.box.width / MAX_STRIP_COLUMNS);

    if (line.dropCap >= 0)
        addDropCap(page, line, top, bottom);
    auto skip =
        std::find_if(line.skips.begin(), line.skips.end(), [&](const Vec2f& span) { return span[0] > line.box.x; });
    for (float x = line.box.x - (line.dropCap >= 0 ? 0.05F : END_MARGIN) * line.ascent;
         x < rightOf(line.box) + (END_MARGIN + STOP_ROOM) * line.ascent;)
    {
        // On a slope, the letters are turned with their line.
        const Point2f foot(x, line.baseline.at(x));
        const float slope = std::clamp(line.baseline.slopeAt(x), -1.F, 1.F), along = 1 / std::hypot(1.F, slope);
        const Point2f down(-slope * along, along);
        columns_.push_back(
            {line.mapping->toSource(foot + down * top), line.mapping->toSource(foot + down * bottom), x});
        x += step * along;
        if (skip != line.skips.end() && x > (*skip)[0])
            x = (*skip++)[1];
    }

    // Where the strip is smaller than the source, each of its pixels is the mean of several samples.
    const float sourcePixel =
        static_cast<float>(norm(columns_.back().bottom - columns_.back().top)) / static_cast<float>(rows_);
    const int factor = std::clamp(cvCeil(sourcePixel - 0.25F), 1, 8);
    const int interpolation = sourcePixel < 0.9F ? INTER_CUBIC : INTER_LINEAR;
    grey = sample(style.negative ? page.source() : page.grey, factor, interpolation);
    paintLine(page, line);
    const Mat1b owners = sample(page.binary, 1, INTER_NEAREST);
    for (const int i : line.shapes())
        page.shapes[i].paint(page.binary, page.shapes[i].faint ? 255 : 0);
    if (line.dropCap >= 0)
        page.shapes[line.dropCap].paint(page.binary, 0);

    ink = owners == OWN;
    const Range band(std::max(cvFloor(style.margin * line.ascent / pixel), 0),
                     std::min(cvCeil((descent - top) / pixel), rows_));
    ink.rowRange(band).setTo(255, owners.rowRange(band) == SHARED);
    const Mat1b others = (owners != 255) & ~ink;
    int paper = percentile(grey, 0.6, owners == 255), darkest = percentile(grey, 0.05, ink);
    if (style.negative)
    {
        const Rect bar = boundingRect(ink);
        const Mat1b inverted = ~grey;
        paper = percentile(inverted, 0.5, ink);
        darkest = percentile(inverted(bar), 0.03);
        grey = paper;
        const Rect inside = grown(bar, -1, -1);
        if (!inside.empty())
            inverted(inside).copyTo(grey(inside));
    }
    else if (!style.keepsOthers)
        grey.setTo(paper, others | (dilated(others, 2 * cvCeil(1.3F / sourcePixel) + 1) & ~dilated(ink, 3)));

    const int spare = std::min(cvFloor(STOP_ROOM * line.ascent / step), grey.cols - 1),
              baseline = cvRound(-top / pixel);
    const Rect room(Point(grey.cols - spare, baseline - cvCeil(0.25F * line.ascent / pixel)),
                    Point(grey.cols, baseline));
    const Rect stop =
        room.empty() ? Rect() : boundingRect((grey(room) < (paper + darkest) / 2.0) & (owners(room) == 255));
    const bool hasStop = !stop.empty() && stop.br().x < spare && stop.width < spare * 2 / 3;
    keepColumns(room.x + (hasStop ? std::min(stop.br().x + cvCeil(END_MARGIN * line.ascent / step), spare) : 0));

    const bool dotted =
        2 * countIf(line.letters, [&](int i) { return page.shapes[i].dotted; }) > static_cast<int>(line.letters.size());
    if (const float sigma = (style.smoothing + (dotted ? 0.05F : 0)) * line.ascent / pixel; sigma > 0.3F)
        GaussianBlur(grey, grey, Size(), sigma);
    stretchContrast(grey, darkest, paper, style.gamma);
}

void Strip::keepColumns(int count)
{
    grey = grey.colRange(0, count).clone();
    ink = ink.colRange(0, count);
}

/// Shrinks a drop capital to a capital of the line.
void Strip::addDropCap(const Page& page, const Line& line, float top, float bottom)
{
    const Box box = boxOf(page.shapes[line.dropCap], *line.mapping);
    const float scale = box.height / (0.95F * line.ascent), step = scale * (bottom - top) / static_cast<float>(rows_);
    for (int i = -rows_ / 3; static_cast<float>(i - 1) * step < box.width; i++)
    {
        const float x = box.x + static_cast<float>(i) * step;
        columns_.push_back({line.mapping->toSource({x, bottomOf(box) + top * scale}),
                            line.mapping->toSource({x, bottomOf(box) + bottom * scale}), x});
    }
}

Mat Strip::sample(const Mat& image, int factor, int interpolation) const
{
    // Columns are remapped in blocks of this many, which bounds the memory of the map.
    constexpr int BLOCK = 1024;
    const int width = static_cast<int>(columns_.size());
    Mat1b result(rows_, width);
    for (int first = 0; first < width; first += BLOCK)
    {
        const Range block(first, std::min(first + BLOCK, width));
        Mat2f places(rows_ * factor, block.size() * factor);
        for (int x = 0; x < places.cols; x++)
        {
            const Column& column = columns_[first + x / factor];
            const Point2f down = (column.bottom - column.top) / static_cast<float>(rows_);
            // The next column may lie beyond a skip, so the way across is taken from the way down.
            const size_t other = first + x / factor + 1 < width ? first + x / factor + 1 : first + x / factor;
            Point2f across = columns_[other].top - column.top;
            if (norm(across) > 3 * norm(down))
                across = Point2f(down.y, -down.x);
            const auto part = [=](int i) { return (static_cast<float>(i) + 0.5F) / static_cast<float>(factor); };
            const Point2f start = column.top + across * part(x % factor) - Point2f(0.5F, 0.5F);
            for (int y = 0; y < places.rows; y++)
                places(y, x) = start + down * part(y);
        }
        Mat samples;
        remap(image, samples, places, noArray(), interpolation, BORDER_CONSTANT, Scalar::all(255));
        resize(greyPicture(samples), result.colRange(block), Size(block.size(), rows_), 0, 0, INTER_AREA);
    }
    return result;
}

Rect Strip::boxInSource(const Rect& box) const
{
    PointBounds bounds;
    for (int x = box.x; x <= box.br().x; x++)
    {
        const Column& column = columns_[std::min<size_t>(x, columns_.size() - 1)];
        for (const int y : {box.y, box.br().y})
            bounds.add(column.top + (column.bottom - column.top) * y / rows_);
    }
    return {Point(cvFloor(bounds.low.x), cvFloor(bounds.low.y)), Point(cvCeil(bounds.high.x), cvCeil(bounds.high.y))};
}

} // namespace cv::nick::layout
