// SPDX-License-Identifier: Apache-2.0
#include "tables/grid.hpp"

namespace cv::nick::layout {
namespace {

/// The part of a phrase that no other row reaches into.
Box coreOf(const Phrase& phrase)
{
    const float half = std::max(phrase.box.height / 2 - phrase.height / 3, phrase.height / 4);
    return {phrase.box.x, middleOf(phrase.box).y - half, phrase.box.width, 2 * half};
}

/// What an edge anywhere in a range would gain, in log-odds.
struct Vote
{
    float from, to, gain;
};

/// The greatest gain, and its place. Of equal ones, a rule is best, then the widest white, and then the one that
/// halves the work.
std::pair<float, float> bestPlace(const std::vector<Vote>& votes, const std::vector<float>& rules)
{
    std::vector<std::pair<float, double>> steps;
    for (const Vote& vote : votes)
        steps.insert(steps.end(), {{vote.from, vote.gain}, {vote.to, -vote.gain}});
    std::sort(steps.begin(), steps.end());
    std::tuple<float, bool, float, size_t> best{0, false, 0, 0};
    float place = 0;
    double gain = 0;
    for (size_t i = 1; i < steps.size(); i++)
    {
        gain += steps[i - 1].second;
        const float from = steps[i - 1].first, to = steps[i].first;
        const auto rule = std::upper_bound(rules.begin(), rules.end(), from);
        const bool isRuled = rule != rules.end() && *rule < to;
        if (const std::tuple own{static_cast<float>(gain), isRuled, to - from, std::min(i, steps.size() - i)};
            to > from && own > best)
        {
            best = own;
            place = isRuled ? *rule : (from + to) / 2;
        }
    }
    return {std::get<0>(best), place};
}

/// Across the columns, or down the rows, for which it turns each box on its side.
struct Axis
{
    const std::vector<Phrase>& phrases;
    bool isDown;

    Box boxOf(int phrase) const { return isDown ? transposed(coreOf(phrases[phrase])) : phrases[phrase].box; }

    std::vector<Vote> votesOf(const std::vector<int>& members, const std::vector<Link>& links) const
    {
        // In log-odds. Running through a phrase costs little, since headers span columns. Plain white gains less.
        constexpr float THROUGH_TEXT = -1.5F, WHITE = 1;
        std::vector<Vote> votes = mapped(members, [&](int i) {
            return Vote{boxOf(i).x, rightOf(boxOf(i)), THROUGH_TEXT};
        });
        // No link leads from a debit to a credit, since no row has both. Each side needs more than a header, though.
        if (!isDown && members.size() >= 4)
        {
            std::vector<float> starts = mapped(votes, [](const Vote&vote) { return -vote.from; }),
                               ends = mapped(votes, [](const Vote&vote) { return vote.to; });
            for (std::vector<float>* places : {&starts, &ends})
                std::nth_element(places->begin(), places->begin() + 1, places->end());
            if (ends[1] < -starts[1])
                votes.push_back({ends[1], -starts[1], WHITE});
        }
        for (const Link& link : links)
        {
            if (const Box a = boxOf(link.from), b = boxOf(link.to); overlapX(a, b) < 0)
                votes.push_back({std::min(rightOf(a), rightOf(b)), std::max(a.x, b.x), -link.logOdds});
        }
        return votes;
    }
};

/// Adds the surest edge first. A link counts only for the first edge that parts its phrases.
std::vector<float> withMoreEdges(std::vector<float> edges, const Axis& axis, const std::vector<int>& inside,
                                 const std::vector<Link>& links, const std::vector<Box>& rules, float leastEvidence)
{
    std::vector<float> ruled = mapped(rules, [](const Box& rule) { return middleOf(rule).x; });
    std::sort(ruled.begin(), ruled.end());
    // No link is left that crosses an edge, so the room between each two is a task of its own.
    std::vector<std::vector<int>> members(edges.size() - 1);
    std::vector<std::vector<Link>> between(members.size());
    const auto isLeft = [&](int phrase, float edge) { return middleOf(axis.boxOf(phrase)).x < edge; };
    const auto roomOf = [&](int phrase) { return spanOf(edges, middleOf(axis.boxOf(phrase)).x); };
    for (const int i : inside)
        members[roomOf(i)].push_back(i);
    for (const Link& link : filtered(links, [&](const Link& one) { return roomOf(one.from) == roomOf(one.to); }))
        between[roomOf(link.from)].push_back(link);
    while (!members.empty())
    {
        const std::vector<int> own = std::move(members.back());
        const std::vector<Link> ownLinks = std::move(between.back());
        members.pop_back();
        between.pop_back();
        const std::pair<float, float> best = bestPlace(axis.votesOf(own, ownLinks), ruled);
        if (best.first <= leastEvidence)
            continue;
        edges.push_back(best.second);
        for (const bool side : {false, true})
        {
            const auto isThere = [&](int i) { return isLeft(i, best.second) == side; };
            members.push_back(filtered(own, isThere));
            between.push_back(
                filtered(ownLinks, [&](const Link& link) { return isThere(link.from) && isThere(link.to); }));
        }
    }
    std::sort(edges.begin(), edges.end());
    return edges;
}

std::vector<Box> rulesIn(const std::vector<Box>& rules, const std::vector<float>& xs, const std::vector<float>& ys)
{
    const Box all(Point2f(xs.front(), ys.front()), Point2f(xs.back(), ys.back()));
    return filtered(rules, [&](const Box& rule) { return !(rule & all).empty(); });
}

} // namespace

Grid::Grid(const std::vector<Phrase>& phrases, std::vector<int> inside, const CellLinks& links, const Ruling& ruling,
           const std::vector<float>& xs, const std::vector<float>& ys, float leastEvidence)
    : phrases_(phrases), inside_(std::move(inside)),
      xs_(withMoreEdges(xs, {phrases, false}, inside_, links.across, rulesIn(ruling.down, xs, ys), leastEvidence)),
      ys_(withMoreEdges(ys, {phrases, true}, inside_, links.down, mapped(rulesIn(ruling.across, xs, ys), transposed),
                        leastEvidence)),
      spans_(size().area())
{
    const std::vector<Link> all = joined(std::vector{links.across, links.down});
    for (const Link& link : all)
        oddsBetween_[std::minmax({fieldOf(link.from), fieldOf(link.to)})] += link.logOdds;
    spreadCells(all, xs, ys);
}

void Grid::spreadCells(std::vector<Link> links, const std::vector<float>& xs, const std::vector<float>& ys)
{
    // In log-odds. Few cells span an edge that the other rows or columns have.
    constexpr float OVER_EDGE = 3;
    const auto numberInside = [&](int phrase) {
        return static_cast<int>(std::lower_bound(inside_.begin(), inside_.end(), phrase) - inside_.begin());
    };
    for (Link& link : links)
        link = {numberInside(link.from), numberInside(link.to),
                link.logOdds - (fieldOf(link.from) == fieldOf(link.to) ? 0 : OVER_EDGE)};
    Mat1i counts = Mat1i::zeros(size());
    for (const int i : inside_)
        counts(fieldOf(i))++;
    for (const std::vector<int>& cell : clusterByLinks(inside_.size(), links))
    {
        const Box box =
            unionOf(mapped(cell, [&](int i) { return coreOf(phrases_[inside_[i]]); }), indices(cell.size()));
        const float overhang = std::min(phrases_[inside_[cell[0]]].height, box.width) / 2;
        const Point first = fieldAt({box.x + overhang, box.y}),
                    last = fieldAt({rightOf(box) - overhang, bottomOf(box)});
        const Rect place(first, last + Point(1, 1));
        const Point2f a = middleOf(boxOf({first, Size(1, 1)})), b = middleOf(boxOf({last, Size(1, 1)}));
        if (spanOf(xs, a.x) != spanOf(xs, b.x) || spanOf(ys, a.y) != spanOf(ys, b.y) ||
            sum(counts(place))[0] > static_cast<double>(cell.size()))
            continue;
        counts(place) = static_cast<int>(inside_.size());
        for (int i = 1; i < place.area(); i++)
            spans_.join(numberOf(first), numberOf(first + Point(i % place.width, i / place.width)));
    }
}

void Grid::join(Point first, Point second)
{
    if (const auto odds = oddsBetween_.find(std::minmax({numberOf(first), numberOf(second)}));
        odds == oddsBetween_.end() || odds->second > -SUREST_LINK / 2)
        spans_.join(numberOf(first), numberOf(second));
}

Table Grid::table()
{
    Table table{boxOf(Rect(Point(), size())), size(), {}};
    std::vector<int> cellOf(size().area());
    for (const std::vector<int>& fields : spans_.sets())
    {
        const auto placeOf = [&](int field) { return Rect(field % size().width, field / size().width, 1, 1); };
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
    for (const int i : inside_)
        contents[cellOf[fieldOf(i)]].push_back(i);
    for (const int i : indices(contents.size()))
    {
        table.cells[i].box = boxOf(table.cells[i].place);
        table.cells[i].rows = rowsOf(phrases_, contents[i]);
    }
    sortBy(table.cells, [](const Cell& cell) { return std::pair(cell.place.y, cell.place.x); });
    return table;
}

Table tableOf(const std::vector<Phrase>& phrases, const std::vector<int>& inside, const CellLinks& links,
              const Ruling& ruling)
{
    const Box all = unionOf(mapped(inside, [&](int i) { return phrases[i].box; }), indices(inside.size()));
    return Grid(phrases, inside, links, ruling, {all.x, rightOf(all)}, {all.y, bottomOf(all)}, 0).table();
}

} // namespace cv::nick::layout
