// SPDX-License-Identifier: Apache-2.0
#include "tables/grid.hpp"

namespace cv::nick::layout {
namespace {

Box transposed(const Box& box)
{
    return {box.y, box.x, box.height, box.width};
}

/// The gaps between each box and the next one to its right.
std::vector<Vec2f> gapsAcross(const std::vector<Box>& boxes)
{
    const BoxIndex index(boxes);
    const float end = rightOf(unionOf(boxes, indices(boxes.size())));
    std::vector<Vec2f> gaps;
    for (const Box& box : boxes)
    {
        float next = HUGE_VALF;
        for (const int i : index.within(Box(rightOf(box), box.y, end - rightOf(box), box.height)))
            next = boxes[i].x >= rightOf(box) ? std::min(next, boxes[i].x) : next;
        if (next < HUGE_VALF)
            gaps.emplace_back(rightOf(box), next);
    }
    return gaps;
}

/// The place in this range that the fewest boxes lie across. Of those, a rule is best, and then the widest white.
float clearestIn(Vec2f range, const std::vector<Box>& boxes, const std::vector<Box>& rules)
{
    std::vector<std::pair<float, int>> steps{{range[1], 0}};
    for (const Box& box : boxes)
    {
        if (box.x < range[1] && rightOf(box) > range[0])
            steps.insert(steps.end(), {{std::max(box.x, range[0]), 1}, {std::min(rightOf(box), range[1]), -1}});
    }
    std::sort(steps.begin(), steps.end());
    std::tuple<int, bool, float> best{INT_MIN, false, 0};
    float place = range[0], from = range[0];
    int across = 0;
    for (const auto& step : steps)
    {
        const float to = step.first;
        const auto rule =
            std::find_if(rules.begin(), rules.end(), [&](const Box& one) { return one.x > from && one.x < to; });
        if (const std::tuple own{-across, rule != rules.end(), to - from}; to > from && own > best)
        {
            best = own;
            place = rule != rules.end() ? rule->x : (from + to) / 2;
        }
        across += step.second;
        from = to;
    }
    return place;
}

/// The fewest edges, from left to right, such that one lies in each gap between neighbours.
std::vector<float> edgesAcross(const std::vector<Box>& boxes, const std::vector<Box>& rules)
{
    std::vector<Vec2f> gaps = gapsAcross(boxes), ranges;
    sortBy(gaps, [](const Vec2f& gap) { return gap[1]; });
    for (const Vec2f& gap : gaps)
    {
        if (ranges.empty() || gap[0] >= ranges.back()[1])
            ranges.push_back(gap);
        ranges.back()[0] = std::max(ranges.back()[0], gap[0]);
    }
    const Box all = unionOf(boxes, indices(boxes.size()));
    const std::vector<Box> own = filtered(rules, [&](const Box& rule) { return !(rule & all).empty(); });
    std::vector<float> edges{all.x};
    for (const Vec2f& range : ranges)
        edges.push_back(clearestIn(range, boxes, own));
    edges.push_back(rightOf(all));
    return edges;
}

/// The part of a phrase that no other row reaches into.
Box coreOf(const Phrase& phrase)
{
    const float half = std::max(phrase.box.height / 2 - phrase.height / 3, phrase.height / 4);
    return {phrase.box.x, middleOf(phrase.box).y - half, phrase.box.width, 2 * half};
}

} // namespace

Table Grid::filledWith(const std::vector<Phrase>& phrases, const std::vector<int>& inside)
{
    Table table{boxOf(Rect(Point(), size)), size, {}};
    std::vector<int> cellOf(size.area());
    for (const std::vector<int>& fields : spans.sets())
    {
        const auto placeOf = [&](int field) { return Rect(field % size.width, field / size.width, 1, 1); };
        const Rect whole = placeOf(fields.front()) | placeOf(fields.back());
        const bool isRectangle = whole.area() == static_cast<int>(fields.size()) &&
                                 countIf(fields, [&](int field) { return !whole.contains(placeOf(field).tl()); }) == 0;
        for (const int field : fields)
        {
            if (field == fields.front() || !isRectangle)
                table.cells.push_back({{}, isRectangle ? whole : placeOf(field), {}});
            cellOf[field] = static_cast<int>(table.cells.size()) - 1;
        }
    }
    std::vector<std::vector<int>> contents(table.cells.size());
    for (const int i : inside)
        contents[cellOf[fieldAt(middleOf(phrases[i].box))]].push_back(i);
    for (const int i : indices(contents.size()))
    {
        table.cells[i].box = boxOf(table.cells[i].place);
        table.cells[i].rows = rowsOf(phrases, contents[i]);
    }
    sortBy(table.cells, [](const Cell& cell) { return std::pair(cell.place.y, cell.place.x); });
    return table;
}

Table tableOf(const std::vector<Phrase>& phrases, const std::vector<std::vector<int>>& cells, const Ruling& ruling)
{
    const std::vector<Box> boxes = mapped(cells, [&](const std::vector<int>& cell) {
        return unionOf(mapped(cell, [&](int i) { return coreOf(phrases[i]); }), indices(cell.size()));
    });
    Grid grid(edgesAcross(boxes, ruling.down),
              edgesAcross(mapped(boxes, transposed), mapped(ruling.across, transposed)));
    for (const Box& box : boxes)
    {
        for (int y = spanOf(grid.ys, box.y); y <= spanOf(grid.ys, bottomOf(box)); y++)
        {
            for (int x = spanOf(grid.xs, box.x); x <= spanOf(grid.xs, rightOf(box)); x++)
                grid.spans.join(grid.fieldAt(box.tl()), y * grid.size.width + x);
        }
    }
    const std::vector<int> inside = joined(cells);
    const Box all = unionOf(mapped(inside, [&](int i) { return phrases[i].box; }), indices(inside.size()));
    grid.ys.front() = all.y;
    grid.ys.back() = bottomOf(all);
    return grid.filledWith(phrases, inside);
}

} // namespace cv::nick::layout
