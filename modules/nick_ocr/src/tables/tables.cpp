// SPDX-License-Identifier: Apache-2.0
#include "tables/tables.hpp"

#include "engines/words.hpp"
#include "tables/grid.hpp"

namespace cv::nick::layout {
namespace {

/// The places, with those closer than `slack` taken for one.
std::vector<float> distinct(std::vector<float> places, float slack)
{
    std::sort(places.begin(), places.end());
    places.erase(std::unique(places.begin(), places.end(), [=](float a, float b) { return b - a < slack; }),
                 places.end());
    return places;
}

class RuledTableFinder
{
public:
    RuledTableFinder(const Ruling& ruling, const std::vector<Phrase>& phrases)
        : phrases_(phrases), text_(mapped(phrases, [](const Phrase& phrase) { return phrase.box; })),
          across_(ruling.across), down_(ruling.down),
          height_(median(mapped(phrases, [](const Phrase& phrase) { return phrase.height; }))), taken_(phrases.size())
    {}

    std::optional<Table> tableOf(const std::vector<Box>& across, const std::vector<Box>& down)
    {
        // A frame around a page's columns has cells too, with far more lines in them.
        constexpr size_t MAX_LINES = 12;
        const Box box = unionOf(across, indices(across.size())) | unionOf(down, indices(down.size()));
        std::vector<float> xs = mapped(down, [](const Box& rule) { return middleOf(rule).x; });
        std::vector<float> ys = mapped(across, [](const Box& rule) { return middleOf(rule).y; });
        xs.insert(xs.end(), {box.x, rightOf(box)});
        ys.insert(ys.end(), {box.y, bottomOf(box)});
        xs = distinct(xs, height_);
        ys = distinct(ys, 0.8F * height_);
        std::vector<int> inside = textIn(box);
        if (xs.size() < 3 || ys.size() < 2 || inside.size() < 2)
            return std::nullopt;
        const float ruledTop = ys.front();
        addHeader(xs, ys, inside);
        const std::vector<float> ruledRows = ys;
        addUnruledRows(xs, ys, inside);

        Grid grid(xs, ys);
        for (int y = 0; y < grid.size.height; y++)
        {
            for (int x = 0; x < grid.size.width; x++)
            {
                const Point2f middle = middleOf(grid.boxOf(Rect(x, y, 1, 1)));
                const int field = y * grid.size.width + x;
                if (x > 0 && middle.y > ruledTop && !isRuled(down_, {xs[x], middle.y}))
                    grid.spans.join(field, field - 1);
                if (y > 0 && ys[y] > ruledTop && std::binary_search(ruledRows.begin(), ruledRows.end(), ys[y]) &&
                    !isRuled(across_, {middle.x, ys[y]}) && isLightRow(grid, y) == isLightRow(grid, y - 1))
                    grid.spans.join(field, field - grid.size.width);
            }
        }
        Table table = grid.filledWith(phrases_, inside);
        if (table.size.height < 2 || countIf(table.cells, [](const Cell& cell) { return !cell.rows.empty(); }) < 3 ||
            countIf(table.cells, [](const Cell& cell) { return cell.rows.size() > MAX_LINES; }) > 0)
            return std::nullopt;
        for (const int i : inside)
            taken_[i] = true;
        return table;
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

    bool isLightRow(const Grid& grid, int y) const
    {
        return areLight(textIn(grid.boxOf(Rect(0, y, grid.size.width, 1))));
    }

    bool areLight(const std::vector<int>& some) const
    {
        return 2 * countIf(some, [&](int i) { return phrases_[i].isLight; }) > static_cast<int>(some.size());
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

    /// Splits a ruled row into its lines of text if at least three of them span several columns and hold a number.
    /// The edge of a dark row counts as a rule too.
    void addUnruledRows(const std::vector<float>& xs, std::vector<float>& ys, const std::vector<int>& inside) const
    {
        std::vector<std::vector<int>> bands(ys.size());
        for (const int i : inside)
            bands[spanOf(ys, phrases_[i].middle())].push_back(i);
        for (const std::vector<int>& band : bands)
        {
            const std::vector<Row> rows = rowsOf(phrases_, band);
            const auto isRecord = [&](const Row& row) {
                return spanOf(xs, middleOf(phrases_[row[0]].box).x) !=
                           spanOf(xs, middleOf(phrases_[row.back()].box).x) &&
                       countIf(row, [&](int i) { return Characters(phrases_[i].text).isNumber(); }) > 0;
            };
            const bool hasRecords = countIf(rows, isRecord) >= 3;
            for (size_t i = 1; i < rows.size(); i++)
            {
                if (hasRecords || areLight(rows[i - 1]) != areLight(rows[i]))
                    ys.push_back((phrases_[rows[i - 1][0]].middle() + phrases_[rows[i][0]].middle()) / 2);
            }
        }
        std::sort(ys.begin(), ys.end());
    }

    const std::vector<Phrase>& phrases_;
    BoxIndex text_, across_, down_;
    float height_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<Table> findRuledTables(const Ruling& ruling, const std::vector<Phrase>& phrases)
{
    std::vector<Box> rules = ruling.across;
    rules.insert(rules.end(), ruling.down.begin(), ruling.down.end());
    std::vector<std::vector<int>> grids = clustersOf(mapped(rules, [](const Box& rule) { return grown(rule, 4, 4); }));
    sortBy(grids, [&](const std::vector<int>& grid) { return unionOf(rules, grid).area(); });
    RuledTableFinder finder(ruling, phrases);
    std::vector<Table> tables;
    for (const std::vector<int>& grid : grids)
    {
        std::array<std::vector<Box>, 2> byDirection;
        for (const int i : grid)
            byDirection.at(static_cast<size_t>(i) < ruling.across.size() ? 0 : 1).push_back(rules[i]);
        if (std::optional<Table> table = finder.tableOf(byDirection[0], byDirection[1]))
            tables.push_back(std::move(*table));
    }
    return tables;
}

std::vector<int> Table::phrases() const
{
    return joined(mapped(cells, [](const Cell& cell) { return joined(cell.rows); }));
}

} // namespace cv::nick::layout
