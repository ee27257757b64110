// SPDX-License-Identifier: Apache-2.0
#include "tables/tables.hpp"

#include "tables/grid.hpp"

namespace cv::nick::layout {
namespace {

/// The edges, with those taken for one that are closer than `slack`, or than `room` with none of the `texts` between.
std::vector<float> distinct(std::vector<float> edges, std::vector<float> texts, float slack, float room)
{
    std::sort(edges.begin(), edges.end());
    std::sort(texts.begin(), texts.end());
    const auto areOne = [&](float a, float b) {
        return b - a < slack || (b - a < room && std::lower_bound(texts.begin(), texts.end(), a) ==
                                                     std::lower_bound(texts.begin(), texts.end(), b));
    };
    edges.erase(std::unique(edges.begin(), edges.end(), areOne), edges.end());
    return edges;
}

class RuledTableFinder
{
public:
    RuledTableFinder(const Ruling& ruling, const std::vector<Phrase>& phrases, const LinksAmong& linksAmong)
        : phrases_(phrases), linksAmong_(linksAmong),
          text_(mapped(phrases, [](const Phrase& phrase) { return phrase.box; })), across_(ruling.across),
          down_(ruling.down), height_(median(mapped(phrases, [](const Phrase& phrase) { return phrase.height; }))),
          taken_(phrases.size())
    {}

    std::optional<Table> tableOf(const std::vector<Box>& across, const std::vector<Box>& down)
    {
        // Where there are rules, a row or a column without one needs more than a single link.
        constexpr float UNRULED = 1.25F * SUREST_LINK;
        const Box box = unionOf(across, indices(across.size())) | unionOf(down, indices(down.size()));
        std::vector<int> inside = textIn(box);
        const auto edgesOf = [&](const std::vector<Box>& rules, float Point2f::*along, float slack, float room) {
            std::vector<float> edges = mapped(rules, [&](const Box& rule) { return middleOf(rule).*along; });
            // The rules of the other direction may run on beyond the outermost ones. Only text makes that a cell.
            const auto places = mapped(inside, [&](int i) { return middleOf(phrases_[i].box).*along; });
            if (edges.empty() || quantileOf(places, 0) < quantileOf(edges, 0))
                edges.push_back(box.tl().*along);
            if (quantileOf(places, 1) > quantileOf(edges, 1))
                edges.push_back(box.br().*along);
            return distinct(edges, places, slack, room);
        };
        if (inside.size() < 2)
            return std::nullopt;
        const std::vector<float> xs = edgesOf(down, &Point2f::x, height_, 2.5F * height_);
        std::vector<float> ys = edgesOf(across, &Point2f::y, 0.8F * height_, 0);
        if (xs.size() < 3 || ys.size() < 2)
            return std::nullopt;
        const float ruledTop = ys.front();
        addHeader(xs, ys, inside);
        std::sort(inside.begin(), inside.end());

        const CellLinks links = linksAmong_(inside);
        Grid grid(phrases_, inside, links, {across, down}, xs, ys, links.isTable ? UNRULED : HUGE_VALF);
        const auto isAmong = [](const std::vector<float>& edges, float edge) {
            return std::binary_search(edges.begin(), edges.end(), edge);
        };
        for (int i = 0; i < grid.size().area(); i++)
        {
            const Point field(i % grid.size().width, i / grid.size().width);
            const Box own = grid.boxOf({field, Size(1, 1)});
            const float left = grid.xs()[field.x], top = grid.ys()[field.y];
            if (field.x > 0 && top >= ruledTop && isAmong(xs, left) && !isRuled(down_, {left, middleOf(own).y}))
                grid.join(field, field - Point(1, 0));
            if (top > ruledTop && isAmong(ys, top) && !isRuled(across_, {middleOf(own).x, top}))
                grid.join(field, field - Point(0, 1));
        }
        return grid.table();
    }

    void take(const Table& table)
    {
        for (const int i : table.phrases())
            taken_[i] = true;
    }

private:
    std::vector<int> textIn(const Box& box) const
    {
        return filtered(text_.within(box),
                        [&](int i) { return !taken_[i] && box.contains(middleOf(phrases_[i].box)); });
    }

    bool isRuled(const BoxIndex& rules, Point2f point) const
    {
        const bool isAcross = &rules == &across_;
        return !rules.within(grown(Box(point, Size2f()), isAcross ? 1 : height_, isAcross ? 0.8F * height_ : 1))
                    .empty();
    }

    /// A header on a dark background has no rules. It is the row just above them, if it keeps to their columns.
    void addHeader(const std::vector<float>& xs, std::vector<float>& ys, std::vector<int>& inside) const
    {
        const float depth = std::clamp(ys[1] - ys[0], 1.5F * height_, 4 * height_) * 1.1F;
        const std::vector<int> header = textIn(Box(xs.front(), ys[0] - depth, xs.back() - xs.front(), depth));
        const int astride = countIf(
            header, [&](int i) { return spanOf(xs, phrases_[i].box.x) != spanOf(xs, rightOf(phrases_[i].box)); });
        if (astride > 0 || header.size() < 2 || 2 * header.size() < xs.size() - 1)
            return;
        inside.insert(inside.end(), header.begin(), header.end());
        ys.insert(ys.begin(), ys[0] - depth);
    }

    const std::vector<Phrase>& phrases_;
    const LinksAmong& linksAmong_;
    BoxIndex text_, across_, down_;
    float height_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<Table> findRuledTables(const Ruling& ruling, const std::vector<Phrase>& phrases,
                                   const LinksAmong& linksAmong, const std::function<bool(const Table&)>& isTable)
{
    std::vector<Box> rules = ruling.across;
    rules.insert(rules.end(), ruling.down.begin(), ruling.down.end());
    std::vector<std::vector<int>> grids = clustersOf(mapped(rules, [](const Box& rule) { return grown(rule, 4, 4); }));
    sortBy(grids, [&](const std::vector<int>& grid) { return unionOf(rules, grid).area(); });
    RuledTableFinder finder(ruling, phrases, linksAmong);
    std::vector<Table> tables;
    for (const std::vector<int>& grid : grids)
    {
        std::array<std::vector<Box>, 2> byDirection;
        for (const int i : grid)
            byDirection.at(static_cast<size_t>(i) < ruling.across.size() ? 0 : 1).push_back(rules[i]);
        if (std::optional<Table> table = finder.tableOf(byDirection[0], byDirection[1]); table && isTable(*table))
        {
            finder.take(*table);
            tables.push_back(std::move(*table));
        }
    }
    return tables;
}

std::vector<int> Table::phrases() const
{
    return joined(mapped(cells, [](const Cell& cell) { return joined(cell.rows); }));
}

} // namespace cv::nick::layout
