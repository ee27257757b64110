// SPDX-License-Identifier: Apache-2.0
#include "photo/guides.hpp"

#include "layout/line_finder.hpp"
#include "photo/scene.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {
namespace {

using namespace layout;

Guide baselineOf(const Line& line)
{
    constexpr float STEP = 3, FULL_LENGTH = 20; // in letter heights
    const int steps = std::max(cvRound(line.length() / STEP), 1);
    const auto points = mapped(indices(steps + 1), [&](int i) {
        const float x = line.box.x + line.box.width * static_cast<float>(i) / static_cast<float>(steps);
        return line.mapping->toSource({x, line.baseline.at(x)});
    });
    return {points, line.regularity * line.regularity * std::min(line.length() / FULL_LENGTH, 1.F), line.height,
            Guide::BASELINE};
}

/// The runs of lines whose left or right ends lie one under another. Ragged ends do not keep that up for long.
void addMargins(const std::vector<Line>& lines, bool isLeft, std::vector<Guide>& guides)
{
    // In letter heights: how far down the next line may be, and how far off the margin's course.
    constexpr float REACH = 9, ASTRAY = 0.45F;
    constexpr float STEEPEST = 0.35F, WEIGHT = 0.6F;
    constexpr size_t MIN_LINES = 7;
    const std::vector<Point2f> ends = mapped(lines, [&](const Line& line) {
        const float x = isLeft ? line.box.x : rightOf(line.box);
        return Point2f(x, line.baseline.at(x));
    });
    const BoxIndex index(mapped(ends, [](Point2f end) { return Box(end, Size2f(1, 1)); }));
    std::vector<int> order = indices(lines.size());
    sortBy(order, [&](int i) { return ends[i].y; });
    std::vector<bool> taken(lines.size());
    for (const int first : order)
    {
        const float height = lines[first].height;
        std::vector<int> run{first};
        for (bool goesOn = !taken[first]; goesOn;)
        {
            const Point2f last = ends[run.back()], way = last - ends[run[run.size() - std::min<size_t>(run.size(), 5)]];
            const auto fits = [&](int i) {
                const Point2f step = ends[i] - last;
                return !taken[i] && step.y > height && ratioOf(lines[i].height, height) < 1.7F &&
                       std::abs(step.x) < STEEPEST * step.y &&
                       (run.size() == 1 ? step.y < REACH * height / 2
                                        : std::abs(step.x - way.x / way.y * step.y) < ASTRAY * height);
            };
            std::vector<int> next =
                filtered(index.within(grown({last, Size2f()}, REACH * height / 2, REACH * height)), fits);
            sortBy(next, [&](int i) { return ends[i].y; });
            goesOn = !next.empty();
            if (goesOn)
                run.push_back(next.front());
        }
        // Among ragged ends, a run has to pass over many.
        const Box span = grown(Box(ends[run.front()], ends[run.back()]), REACH * height / 2, 1);
        if (run.size() < MIN_LINES ||
            5 * static_cast<int>(run.size()) < 3 * countIf(index.within(span), [&](int i) { return !taken[i]; }))
            continue;
        for (const int i : run)
            taken[i] = true;
        // Letters differ in their side bearings, so each point is the mean of three.
        const auto points = mapped(indices(run.size() - 2), [&](int i) {
            return lines[first].mapping->toSource((ends[run[i]] + ends[run[i + 1]] + ends[run[i + 2]]) / 3);
        });
        guides.push_back({points, WEIGHT, height, Guide::MARGIN});
    }
}

/// The direction in which the `ink`, which lies about the origin, has the sharpest profile; and from 0 to 1, how
/// clearly.
std::pair<Point2f, float> dominantDirection(const std::vector<Point2f>& ink, float radius)
{
    constexpr int BINS = 32, STEPS = 12;
    // The step is in radians, and the ratios are those of the best sharpness to the mean.
    constexpr double STEP = 0.055, MIN_PEAK_RATIO = 1.25, CLEAR_PEAK_RATIO = 1.7;
    std::array<double, 2 * STEPS + 1> sharpness{};
    for (int step = -STEPS; step <= STEPS; step++)
    {
        const Point2f along = directionOf(step * STEP), down = Point2f(-along.y, along.x) * (BINS / (2 * radius));
        std::array<float, BINS + 3> profile{};
        for (const Point2f& point : ink)
        {
            const float place = point.dot(down) + (BINS + 1) / 2.F;
            const int bin = static_cast<int>(place);
            const float lower = place - static_cast<float>(bin);
            profile[bin] += 1 - lower;
            profile[bin + 1] += lower;
        }
        sharpness[step + STEPS] = std::inner_product(profile.begin(), profile.end(), profile.begin(), 0.0);
    }
    const double* best = std::max_element(sharpness.data() + 1, &sharpness.back());
    const double peakRatio =
        *best * static_cast<double>(sharpness.size()) / std::reduce(sharpness.begin(), sharpness.end());
    if (!(*best > best[-1] && *best > best[1]))
        return {};
    const double peak =
        static_cast<double>(best - &sharpness[STEPS]) + (best[1] - best[-1]) / (2 * (2 * *best - best[-1] - best[1]));
    return {directionOf(peak * STEP),
            std::clamp((peakRatio - MIN_PEAK_RATIO) / (CLEAR_PEAK_RATIO - MIN_PEAK_RATIO), 0.0, 1.0)};
}

/// Adds short guides along the local direction of the body text. They need no traced line, so they work across a crease
/// too.
void addDirections(const Page& page, const View& view, std::vector<Guide>& guides)
{
    constexpr float RADIUS = 3.6F, WEIGHT = 4; // the first is in letter sizes
    constexpr int POINTS_PER_LETTER = 14, MAX_POINTS = 60000, MAX_CELLS = 80, MIN_POINTS = 60;
    const std::vector<int> letters =
        filtered(page.freeShapes(), [&](int i) { return view.boxes[i].height < 2.5F * page.letterSize; });
    float length = 0;
    for (const int i : letters)
        length += view.boxes[i].width / page.letterSize;
    const std::vector<Point2f> ink =
        mapped(page.sampleInk(letters, std::min(cvCeil(POINTS_PER_LETTER * length), MAX_POINTS)),
               [&](Point2f point) { return view.mapping->fromSource(point); });
    const Box area = unionOf(view.boxes, letters);
    const float radius = std::max(RADIUS * page.letterSize, longerSide(area) / MAX_CELLS);
    const Size cells(cvFloor(area.width / radius) + 2, cvFloor(area.height / radius) + 2);
    std::vector<std::vector<Point2f>> discs(cells.area());
    for (const Point2f& point : ink)
    {
        const Point first(cvFloor((point.x - area.x) / radius), cvFloor((point.y - area.y) / radius));
        for (const Point& cell : {first, first + Point(1, 0), first + Point(0, 1), first + Point(1, 1)})
        {
            const Point2f offset = point - area.tl() - Point2f(cell) * radius;
            if (Rect(Point(), cells).contains(cell) && offset.dot(offset) < radius * radius)
                discs[cell.y * cells.width + cell.x].push_back(offset);
        }
    }
    std::vector<Guide> found(discs.size());
    parallel_for_(Range(0, cells.area()), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
        {
            const auto [along, clarity] =
                discs[i].size() < MIN_POINTS ? std::pair<Point2f, float>() : dominantDirection(discs[i], radius);
            const Point2f middle = area.tl() + Point2f(Point(i % cells.width, i / cells.width)) * radius;
            if (clarity > 0)
                found[i] = {{view.mapping->toSource(middle - along * (radius / 2)),
                             view.mapping->toSource(middle + along * (radius / 2))},
                            WEIGHT * clarity,
                            page.letterSize,
                            Guide::DIRECTION};
        }
    });
    std::copy_if(found.begin(), found.end(), std::back_inserter(guides),
                 [](const Guide& one) { return one.weight > 0; });
}

} // namespace

std::vector<Guide> findGuides(const Page& page, const SharedMapping& plane)
{
    constexpr float MIN_LENGTH = 6, MIN_REGULARITY = 0.5F;
    const View view(page, plane);
    const std::vector<Line> lines = filtered(findLines(page, view, page.freeShapes()), [](const Line& line) {
        return line.letters.size() >= 4 && line.length() >= MIN_LENGTH && line.regularity >= MIN_REGULARITY;
    });
    std::vector<Guide> guides = mapped(lines, baselineOf);
    addMargins(lines, true, guides);
    addMargins(lines, false, guides);
    if (!guides.empty())
        addDirections(page, view, guides);
    return guides;
}

} // namespace cv::nick::photo
