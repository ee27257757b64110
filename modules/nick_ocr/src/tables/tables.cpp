// SPDX-License-Identifier: Apache-2.0
#include "tables/tables.hpp"

#include "support/lists.hpp"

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

/// The span between `edges` that holds `place`.
int spanOf(const std::vector<float>& edges, float place)
{
    return static_cast<int>(std::upper_bound(edges.begin() + 1, edges.end() - 1, place) - edges.begin()) - 1;
}

/// The edges of a table's columns and rows, and which of the fields between them form one cell.
struct Grid
{
    Grid(std::vector<float> xs_, std::vector<float> ys_)
        : xs(std::move(xs_)), ys(std::move(ys_)),
          size(static_cast<int>(xs.size()) - 1, static_cast<int>(ys.size()) - 1), spans(size.area())
    {}

    Box boxOf(const Rect& place) const
    {
        return {Point2f(xs[place.x], ys[place.y]), Point2f(xs[place.br().x], ys[place.br().y])};
    }
    int fieldAt(Point2f point) const { return spanOf(ys, point.y) * size.width + spanOf(xs, point.x); }

    Table filledWith(const std::vector<Phrase>& phrases, const std::vector<int>& inside)
    {
        Table table{boxOf(Rect(Point(), size)), size, {}};
        std::vector<int> cellOf(size.area());
        for (const std::vector<int>& fields : spans.sets())
        {
            const auto placeOf = [&](int field) { return Rect(field % size.width, field / size.width, 1, 1); };
            const Rect whole = placeOf(fields.front()) | placeOf(fields.back());
            const bool isRectangle =
                whole.area() == static_cast<int>(fields.size()) &&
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

    std::vector<float> xs, ys;
    Size size;
    DisjointSets spans;
};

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
                    !isRuled(across_, {middle.x, ys[y]}))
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

    /// A header on a dark background has no rules. It is the row just above them, if it keeps to their columns.
    void addHeader(const std::vector<float>& xs, std::vector<float>& ys, std::vector<int>& inside) const
    {
        const float depth = std::min(ys[1] - ys[0], 4 * height_) * 1.1F;
        const std::vector<int> header =
            textIn(Box(xs.front(), ys[0] - depth, xs.back() - xs.front(), depth - height_ / 2));
        const int astride = countIf(
            header, [&](int i) { return spanOf(xs, phrases_[i].box.x) != spanOf(xs, rightOf(phrases_[i].box)); });
        if (astride > 0 || header.size() < 2 || 2 * header.size() < xs.size() - 1)
            return;
        inside.insert(inside.end(), header.begin(), header.end());
        ys.insert(ys.begin(), ys[0] - depth);
    }

    /// Splits a ruled row into its lines of text if at least three of them span several columns and hold a number.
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
                       countIf(row, [&](int i) { return phrases_[i].isNumber; }) > 0;
            };
            for (size_t i = 1; i < rows.size() && countIf(rows, isRecord) >= 3; i++)
                ys.push_back((phrases_[rows[i - 1][0]].middle() + phrases_[rows[i][0]].middle()) / 2);
        }
        std::sort(ys.begin(), ys.end());
    }

    const std::vector<Phrase>& phrases_;
    BoxIndex text_, across_, down_;
    float height_;
    std::vector<bool> taken_;
};

/// The spans from left to right that some of the `columns` or the phrases of `row` cover.
std::vector<Vec2f> withRow(std::vector<Vec2f> columns, const Row& row, const std::vector<Phrase>& phrases)
{
    for (const int i : row)
        columns.emplace_back(phrases[i].box.x, rightOf(phrases[i].box));
    sortBy(columns, [](const Vec2f& span) { return span[0]; });
    std::vector<Vec2f> merged;
    for (const Vec2f& span : columns)
    {
        if (merged.empty() || span[0] > merged.back()[1])
            merged.push_back(span);
        merged.back()[1] = std::max(merged.back()[1], span[1]);
    }
    return merged;
}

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

std::optional<Table> findAlignedTable(const std::vector<Row>& rows, size_t first, const std::vector<Phrase>& phrases)
{
    // Two columns are as often a list, or labels with their values.
    constexpr size_t MIN_COLUMNS = 3, MIN_ROWS = 3;
    constexpr float WIDEST_PITCH = 5; // in heights
    const auto middle = [&](size_t row) { return phrases[rows[row][0]].middle(); };
    std::vector<Vec2f> columns;
    size_t end = first;
    for (; end < rows.size() && rows[end].size() >= (end == first ? MIN_COLUMNS : 2); end++)
    {
        const std::vector<Vec2f> wider = withRow(columns, rows[end], phrases);
        if (wider.size() < std::max(columns.size(), MIN_COLUMNS) ||
            (end > first && middle(end) - middle(end - 1) > WIDEST_PITCH * phrases[rows[end][0]].height))
            break;
        columns = wider;
    }
    if (end - first < MIN_ROWS)
        return std::nullopt;

    std::vector<float> xs{columns.front()[0]};
    for (size_t i = 1; i < columns.size(); i++)
        xs.push_back((columns[i - 1][1] + columns[i][0]) / 2);
    xs.push_back(columns.back()[1]);
    Table table{{}, Size(static_cast<int>(columns.size()), static_cast<int>(end - first)), {}};
    for (size_t row = first; row < end; row++)
    {
        Box band;
        for (const int i : rows[row])
            band |= phrases[i].box;
        for (int column = 0; column < table.size.width; column++)
        {
            const Row text =
                filtered(rows[row], [&](int i) { return spanOf(xs, middleOf(phrases[i].box).x) == column; });
            const Box box(xs[column], band.y, xs[column + 1] - xs[column], band.height);
            table.cells.push_back(
                {box, Rect(column, static_cast<int>(row - first), 1, 1), std::vector(text.empty() ? 0 : 1, text)});
            table.box |= box;
        }
    }
    return table;
}

} // namespace cv::nick::layout
