// SPDX-License-Identifier: Apache-2.0
#include "layout/strip.hpp"

#include "layout/mending.hpp"
#include "layout/strip_tones.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// As shares of the ascent: the paper at each end, and the room after the line in which a faint full stop is looked for.
constexpr float END_MARGIN = 0.1F, STOP_ROOM = 0.6F;

/// The ink that belongs to something else. What has no role and stays within the line's own rows may be a comma that
/// no line has claimed, or a piece of a letter.
Mat1b foreignInk(const Mat1b& labels, const Mat1b& ink, Range band)
{
    Mat1b foreign = (labels == Page::LABELLED) & ~ink;
    for (const Shape& blob : shapesOf(Blobs(~((labels == 0) & ~ink))))
    {
        if (blob.box.y < band.start || blob.box.br().y > band.end || blob.box.x == 0 || blob.box.br().x == ink.cols ||
            blob.box.y > (band.start + 3 * band.end) / 4)
            blob.paint(foreign, 255);
    }
    return foreign;
}

} // namespace

Strip::Strip(const Page& page, const Line& line, const StripStyle& style)
{
    // Capitals and digits are read best with the room that descenders would take.
    constexpr float MIN_DESCENT = 0.2F;
    const float descent = std::max(line.descent, MIN_DESCENT * line.ascent);
    const float top = -line.ascent * (1 + style.margin), bottom = descent + style.margin * line.ascent;
    rows_ = style.rows > 0 ? style.rows : cvCeil(bottom - top);
    const float pixel = (bottom - top) / static_cast<float>(rows_);
    const float step = std::max(pixel / style.stretch, line.box.width / MAX_STRIP_COLUMNS);
    const Mat1b capital = line.dropCap >= 0 ? addDropCap(page, line, top, bottom) : Mat1b();
    addColumns(line, top, bottom, step);

    capitals = Range(cvRound(style.margin * line.ascent / pixel), cvRound(-top / pixel));
    const Range band(std::max(cvFloor(style.margin * line.ascent / pixel), 0),
                     std::min(cvCeil((descent - top) / pixel), rows_));
    findOwnInk(page, line, band);
    ink.colRange(0, capital.cols) = 0;
    constexpr uchar OUTSIDE = 1;
    Mat1b labels = sample(page.binary, 1, INTER_NEAREST, {}, OUTSIDE);
    const Mat1b isPaper = (labels == 255) & dilated(ink, rows_ / 4 | 1);
    // Where the strip is smaller than the source, each of its pixels is the mean of several samples.
    const float sourcePixel =
        static_cast<float>(norm(columns_.back().bottom - columns_.back().top)) / static_cast<float>(rows_);
    Mat colours = sample(style.keepsOthers ? page.source : page.picture, std::clamp(cvCeil(sourcePixel - 0.25F), 1, 8),
                         sourcePixel < 0.9F ? INTER_CUBIC : INTER_LINEAR);
    // A letter that touches the picture's edge must not go on beyond it.
    if (const Mat1b outside = labels == OUTSIDE; countNonZero(outside) > 0)
    {
        const Mat1b clear = isPaper & ~dilated(ink, 3);
        colours.setTo(mean(colours, countNonZero(clear) > 0 ? clear : isPaper), outside);
        labels.setTo(255, outside);
    }
    grey = evenlyLit(darkOnLight(colours, ink, isPaper), ink, cvRound(0.7F * line.ascent / pixel) | 1);

    const int paper = percentile(grey, 0.6, isPaper), darkest = percentile(grey, 0.05, ink);
    if (!style.keepsOthers)
    {
        liftPaleRules(grey, ink, paper);
        const Mat1b others = foreignInk(labels, ink, {band.start, band.end + 1});
        // Above and below the line, even what is too pale to be ink belongs to something else.
        Mat1b beyond = ~dilated(ink, 7);
        beyond.rowRange(band) = 0;
        grey.setTo(paper, others | beyond | (dilated(others, 2 * cvCeil(1.3F / sourcePixel) + 1) & ~dilated(ink, 3)));
    }
    const int spare = std::min(cvFloor(STOP_ROOM * line.ascent / step), grey.cols - 1), baseline = capitals.end;
    const Rect room(Point(grey.cols - spare, baseline - cvCeil(0.25F * line.ascent / pixel)),
                    Point(grey.cols, baseline));
    const Rect stop =
        room.empty() ? Rect() : boundingRect((grey(room) < (paper + darkest) / 2.0) & (labels(room) == 255));
    // After a part of a line, the room holds the next word.
    const bool hasStop = !stop.empty() && stop.br().x < spare && stop.width < spare * 2 / 3 &&
                         countNonZero(ink.colRange(room.x, ink.cols)) == 0;
    keepColumns(room.x + (hasStop ? std::min(stop.br().x + cvCeil(END_MARGIN * line.ascent / step), spare) : 0));

    const bool dotted =
        2 * countIf(line.letters, [&](int i) { return page.shapes[i].dotted; }) > static_cast<int>(line.letters.size());
    if (const float sigma = (style.smoothing + (dotted ? 0.05F : 0)) * line.ascent / pixel; sigma > 0.3F)
        GaussianBlur(grey, grey, Size(), sigma);
    stretchContrast(grey, ink, paper, style.gamma);
    if (!capital.empty())
    {
        bitwise_not(capital, grey.colRange(0, capital.cols));
        compare(capital, 127, ink.colRange(0, capital.cols), CMP_GT);
    }
    for (const Shift& shift : line.shifts)
        leaveOut(shift.box, line);
    if (style.mending > 0)
        addWeighted(mended(grey), style.mending, grey, 1 - style.mending, 0, grey);
}

void Strip::addColumns(const Line& line, float top, float bottom, float step)
{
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
}

void Strip::findOwnInk(const Page& page, const Line& line, Range band)
{
    constexpr uchar OWN = 255, SHARED = 100;
    const std::vector<int> shapes = line.shapes();
    Rect area;
    for (const int i : shapes)
        area |= page.shapes[i].box;
    area = grown(area, 1, 1);
    Mat1b owners = Mat1b::zeros(area.size());
    for (const int i : shapes)
        page.shapes[i].paint(owners, OWN, area.tl());
    for (const int i : line.shared)
        page.shapes[i].paint(owners, SHARED, area.tl());
    owners = sample(owners, 1, INTER_NEAREST, area.tl());
    ink = owners == OWN;
    ink.rowRange(band).setTo(255, owners.rowRange(band) == SHARED);
}

void Strip::keepColumns(int count)
{
    grey = grey.colRange(0, count).clone();
    ink = ink.colRange(0, count);
}

void Strip::leaveOut(const Box& shift, const Line& line)
{
    const auto columnAt = [&](float x) {
        const auto isBefore = [=](const Column& column) { return column.x < x; };
        return static_cast<int>(std::partition_point(columns_.begin(), columns_.end(), isBefore) - columns_.begin());
    };
    const int first = columnAt(shift.x);
    const float top = inPlane(line, {first, 0}).y,
                pixel = (inPlane(line, {first, rows_}).y - top) / static_cast<float>(rows_);
    const Rect own(Point(first - 1, cvFloor((shift.y - top) / pixel)),
                   Point(columnAt(rightOf(shift)), cvCeil((bottomOf(shift) - top) / pixel)));
    const Rect all(Point(), grey.size());
    ink(own & all) = 0;
    const Rect around = Rect(grown(own, 1, 2)) & all;
    if (around.empty())
        return;
    grey(around).setTo(255, ~ink(around));
    // A full stop may reach under the shift.
    std::vector<int> kept = filtered(indices(grey.cols), [&](int x) {
        return x == 0 || x <= own.x || x >= own.br().x ||
               countNonZero(ink.colRange(x - 1, std::min(x + 2, ink.cols))) > 0;
    });
    for (const int x : indices(kept.size()))
    {
        grey.col(kept[x]).copyTo(grey.col(x));
        ink.col(kept[x]).copyTo(ink.col(x));
    }
    columns_.erase(
        std::copy(columns_.begin() + grey.cols, columns_.end(),
                  std::transform(kept.begin(), kept.end(), columns_.begin(), [&](int x) { return columns_[x]; })),
        columns_.end());
    keepColumns(static_cast<int>(kept.size()));
}

/// Shrinks a drop capital to a capital of the line. It is drawn from its shape, since its colour is seldom the line's.
Mat1b Strip::addDropCap(const Page& page, const Line& line, float top, float bottom)
{
    constexpr float SPACE = 0.5F; // of the ascent
    const Shape& shape = page.shapes[line.dropCap];
    const Box box = boxOf(shape, *line.mapping);
    const float scale = box.height / (0.95F * line.ascent), step = scale * (bottom - top) / static_cast<float>(rows_);
    const float start = box.x - END_MARGIN * box.height,
                end = rightOf(box) + (line.isCapApart ? SPACE * box.height : 0);
    for (const int i : indices(cvCeil((end - start) / step) + 1))
    {
        const float x = start + static_cast<float>(i) * step;
        columns_.push_back({line.mapping->toSource({x, bottomOf(box) + top * scale}),
                            line.mapping->toSource({x, bottomOf(box) + bottom * scale}), std::min(x, rightOf(box))});
    }
    const Rect area = grown(shape.box, 1, 1);
    Mat1b cover = Mat1b::zeros(area.size());
    shape.paint(cover, 255, area.tl());
    normalize(sample(cover, std::clamp(cvCeil(step), 1, 8), INTER_LINEAR, area.tl()), cover, 255, 0, NORM_INF);
    return cover;
}

Mat Strip::sample(const Mat& image, int factor, int interpolation, Point origin, int outside) const
{
    // Columns are remapped in blocks of this many, which bounds the memory of the map.
    constexpr int BLOCK = 1024;
    const int width = static_cast<int>(columns_.size());
    Mat result(rows_, width, image.type());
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
            const Point2f start = column.top + across * part(x % factor) - Point2f(0.5F, 0.5F) - Point2f(origin);
            for (int y = 0; y < places.rows; y++)
                places(y, x) = start + down * part(y);
        }
        Mat samples;
        remap(image, samples, places, noArray(), interpolation, outside < 0 ? BORDER_REPLICATE : BORDER_CONSTANT,
              outside);
        resize(samples, result.colRange(block), Size(block.size(), rows_), 0, 0, INTER_AREA);
    }
    return result;
}

Point2f Strip::inPlane(const Line& line, Point pixel) const
{
    const Column& column = columns_[std::min<size_t>(pixel.x, columns_.size() - 1)];
    return line.mapping->fromSource(column.top + (column.bottom - column.top) * pixel.y / rows_);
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
