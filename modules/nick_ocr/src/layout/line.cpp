// SPDX-License-Identifier: Apache-2.0
#include "layout/line.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

// In letter heights. Round letters overshoot the baseline by less, and descenders by more.
constexpr float ON_BASELINE = 0.16F;

/// A local regression through points that are sorted from left to right; straight if they nearly are.
Curve curveThrough(const std::vector<Point2f>& points, const Box& box, float height, float usual)
{
    // In letter heights. A window of a dozen letters follows a fold, and no single word.
    constexpr float STEP = 3, WINDOW = 6, MIN_BEND = 0.13F;
    constexpr std::ptrdiff_t MIN_POINTS = 7;
    const LineFit whole(points, height, usual);
    const int steps = std::max(cvRound(box.width / (STEP * height)), 1);
    Curve bent{box.x, std::max(box.width, 1.F) / static_cast<float>(steps), {}}, straight = bent;
    float bend = 0;
    for (int i = 0; i <= steps; i++)
    {
        const float x = box.x + bent.step * static_cast<float>(i);
        const auto from = [&](float edge) {
            return std::partition_point(points.begin(), points.end(), [=](Point2f point) { return point.x < edge; });
        };
        auto first = from(x - WINDOW * height), last = from(x + WINDOW * height);
        while (last - first < std::min(MIN_POINTS, points.end() - points.begin()))
        {
            first -= first == points.begin() ? 0 : 1;
            last += last == points.end() ? 0 : 1;
        }
        bent.heights.push_back(LineFit({first, last}, height, whole.slope).at(x));
        straight.heights.push_back(whole.at(x));
        bend = std::max(bend, std::abs(bent.heights.back() - straight.heights.back()));
    }
    // Where the points scatter, as with Chinese, a small bend is chance.
    const float scatter =
        quantileOf(mapped(points, [&](Point2f point) { return std::abs(point.y - bent.at(point.x)); }), 0.75);
    return bend > MIN_BEND * height + scatter ? bent : straight;
}

} // namespace

float Curve::at(float x) const
{
    const float place = (x - left) / step;
    const int i = std::clamp(cvFloor(place), 0, static_cast<int>(heights.size()) - 2);
    return heights[i] + (heights[i + 1] - heights[i]) * (place - static_cast<float>(i));
}

LineFit::LineFit(const std::vector<Point2f>& points, float height, float usual)
{
    // The usual slope counts as much as five letters in a row.
    constexpr float PRIOR = 12;
    for (const Point2f& point : points)
        centre += point / static_cast<float>(points.size());
    float spread = PRIOR * height * height, rise = spread * usual;
    for (const Point2f& point : points)
    {
        spread += (point.x - centre.x) * (point.x - centre.x);
        rise += (point.x - centre.x) * (point.y - centre.y);
    }
    slope = rise / spread;
}

std::vector<int> Line::ownShapes() const
{
    return joined(std::vector{letters, marks});
}

std::vector<int> Line::shapes() const
{
    return joined(std::vector{letters, marks, shared});
}

Line partOf(const Line& line, float left, float right)
{
    Line part = line;
    part.dropCap = left <= line.box.x + line.height / 2 ? line.dropCap : -1;
    part.box.x = std::max(left, line.box.x);
    part.box.width = std::max(std::min(right, rightOf(line.box)) - part.box.x, 1.F);
    part.shifts =
        filtered(line.shifts, [&](const Shift& shift) { return overlapX(shift.box, part.box) > shift.box.width / 2; });
    return part;
}

Line lineAlong(SharedMapping plane, Point2f left, Point2f right, float ascent)
{
    // As shares of the ascent, in ordinary type.
    constexpr float LETTER = 0.8F, DESCENT = 0.25F;
    Line line;
    line.mapping = std::move(plane);
    line.height = LETTER * ascent;
    line.ascent = ascent;
    line.descent = DESCENT * ascent;
    line.baseline = {left.x, std::max(right.x - left.x, 1.F), {left.y, right.y}};
    line.box = Box(left.x, std::min(left.y, right.y) - ascent, line.baseline.step,
                   std::abs(left.y - right.y) + ascent + line.descent);
    return line;
}

void measure(Line& line, const std::vector<Box>& boxes, float usual)
{
    sortBy(line.letters, [&](int i) { return middleOf(boxes[i]).x; });
    line.box = unionOf(boxes, line.letters) | unionOf(boxes, line.marks);
    for (const int i : line.shared)
        line.box |= Box(boxes[i].x, line.box.y, boxes[i].width, line.box.height);
    line.height =
        weightedMedian(mapped(line.letters, [&](int i) { return std::pair(boxes[i].height, boxes[i].width); }));

    // The letters' middles give the course of a line in any script. Their feet give it better, where most agree.
    const std::vector<Point2f> feet =
        mapped(line.letters, [&](int i) { return Point2f(middleOf(boxes[i]).x, bottomOf(boxes[i])); });
    Curve& curve = line.baseline;
    curve = curveThrough(mapped(line.letters, [&](int i) { return middleOf(boxes[i]); }), line.box, line.height, usual);
    const float drop = quantileOf(mapped(feet, [&](Point2f foot) { return foot.y - curve.at(foot.x); }), 0.45);
    for (float& y : curve.heights)
        y += drop;
    const auto standing = [&](float slack) {
        return filtered(
            feet, [&](Point2f foot) { return std::abs(foot.y - curve.at(foot.x)) <= slack * line.height + 0.5F; });
    };
    for (const float slack : {1.4F * ON_BASELINE, ON_BASELINE})
    {
        if (const std::vector<Point2f> agreeing = standing(slack); 2 * agreeing.size() > feet.size())
            curve = curveThrough(agreeing, line.box, line.height, usual);
    }
    line.trend = (curve.heights.back() - curve.heights.front()) / std::max(line.box.width, 1.F);
    line.regularity = static_cast<float>(standing(ON_BASELINE).size()) / static_cast<float>(feet.size());

    // A wide shape on a slope has a higher box than its letters.
    const auto lean = [&](int i) { return std::abs(curve.slopeAt(middleOf(boxes[i]).x)) * boxes[i].width / 4; };
    const auto above = [&](int i) { return curve.at(middleOf(boxes[i]).x) - boxes[i].y - lean(i); };
    const auto below = [&](int i) { return bottomOf(boxes[i]) - curve.at(middleOf(boxes[i]).x) - lean(i); };
    // A speck must not stretch the line by more than an accent or an underscore would, but many marks are a part of the
    // script.
    const std::vector<int> all = line.ownShapes();
    const auto reach = [&](const auto& side, double share, float most) {
        const std::vector<float> ofAll = mapped(all, side);
        return std::min(quantileOf(ofAll, share),
                        std::max(quantileOf(mapped(line.letters, side), share) + most * line.height,
                                 all.size() > 20 ? quantileOf(ofAll, 0.85) : 0));
    };
    line.ascent = std::max(reach(above, 0.94, 0.3F), 0.8F * line.height);
    line.descent = std::max(reach(below, 0.97, 0.5F), 0.F);
}

} // namespace cv::nick::layout
