// SPDX-License-Identifier: Apache-2.0
#include "order/blocks.hpp"

#include <map>

#include "engines/words.hpp"
#include "order/clusters.hpp"
#include "order/neighbours.hpp"
#include "order/sequence.hpp"
#include "tables/grid.hpp"

namespace cv::nick::layout {
namespace {

using Group = std::vector<int>;

// The layout network's roles are those of RegionRole, and then this one.
constexpr int ROLE_TABLE = ROLE_PAGE_FOOTER + 1;
// Where its outputs begin. The last ones describe the phrase to the order network.
constexpr int SAME_BLOCK = 0, SAME_CELL = NEIGHBOURS, ROLES = 2 * NEIGHBOURS, SUMMARY = ROLES + ROLE_TABLE + 1;

/// What the layout network makes of a sheet.
class Opinions
{
public:
    explicit Opinions(const Sheet& sheet)
        : neighbours_(neighboursOf(sheet.phrases)),
          outputs_(learned::layoutModel().run(describePhrases(sheet, neighbours_), neighbours_))
    {}

    /// Divides these phrases, which are sorted, into blocks.
    std::vector<Group> divide(const Group& chosen) const
    {
        std::vector<Link> links;
        forEachNeighbour(chosen, [&](int from, int to, int side) {
            links.push_back({from, to, oddsOf(chosen[from], SAME_BLOCK + side)});
        });
        return mapped(clusterByLinks(chosen.size(), links),
                      [&](const Group& group) { return mapped(group, [&](int i) { return chosen[i]; }); });
    }

    CellLinks cellLinksAmong(const Group& chosen) const
    {
        std::map<std::tuple<int, int, bool>, std::vector<float>> opinions;
        forEachNeighbour(chosen, [&](int from, int to, int side) {
            opinions[{chosen[std::min(from, to)], chosen[std::max(from, to)], side <= AFTER}].push_back(
                oddsOf(chosen[from], SAME_CELL + side));
        });
        CellLinks links{{}, {}, roleOf(chosen) == ROLE_TABLE};
        for (const auto& [pair, odds] : opinions)
            (std::get<2>(pair) ? links.across : links.down)
                .push_back({std::get<0>(pair), std::get<1>(pair), static_cast<float>(mean(odds)[0])});
        return links;
    }

    Mat1f meanOf(const Group& group, Range outputs) const
    {
        Mat1f sum = Mat1f::zeros(1, outputs.size());
        for (const int i : group)
            sum += outputs_.row(i).colRange(outputs);
        return sum / static_cast<double>(group.size());
    }

    int roleOf(const Group& group) const
    {
        const Mat1f odds = meanOf(group, {ROLES, SUMMARY});
        return static_cast<int>(std::max_element(odds[0], odds[0] + odds.cols) - odds[0]);
    }

    /// By how much the log-odds of a table fall short of those of the likeliest role.
    float doubtOfTable(const Group& group) const
    {
        const Mat1f odds = meanOf(group, {ROLES, SUMMARY});
        return odds(roleOf(group)) - odds(ROLE_TABLE);
    }

    /// For the table network: how surely the phrases are a table, by their roles.
    Mat1f describe(const Group& group) const
    {
        const auto odds = mapped(group, [&](int i) {
            const float* const roles = outputs_[i] + ROLES;
            return roles[ROLE_TABLE] - *std::max_element(roles, roles + ROLE_TABLE);
        });
        learned::Features features;
        for (const double share : {0.2, 0.5, 0.8})
            features.add(std::clamp(quantileOf(odds, share) / SUREST_LINK, -1.F, 1.F));
        return features.table(1);
    }

    Mat1f summaryOf(const Group& group) const { return meanOf(group, {SUMMARY, outputs_.cols}); }

private:
    /// Visits each pair of neighbours among the `chosen` phrases, with their places in that list.
    template <class Visit>
    void forEachNeighbour(const Group& chosen, const Visit& visit) const
    {
        for (const int from : indices(chosen.size()))
        {
            for (int side = 0; side < NEIGHBOURS; side++)
            {
                const int other = neighbours_(chosen[from], side);
                if (const auto to = std::lower_bound(chosen.begin(), chosen.end(), other);
                    to != chosen.end() && *to == other)
                    visit(from, static_cast<int>(to - chosen.begin()), side);
            }
        }
    }

    float oddsOf(int phrase, int output) const
    {
        return std::clamp(outputs_(phrase, output), -SUREST_LINK, SUREST_LINK);
    }

    Mat1i neighbours_;
    Mat1f outputs_;
};

Precedence precedenceOf(const Sheet& sheet, const std::vector<Group>& groups, const Opinions& opinions)
{
    const int count = static_cast<int>(groups.size());
    Mat1f summaries, firsts, features;
    for (const Group& group : groups)
    {
        summaries.push_back(opinions.summaryOf(group));
        firsts.push_back(repeat(summaries.row(summaries.rows - 1), count, 1));
    }
    hconcat(std::vector<Mat>{describePairs(sheet, groups), firsts, repeat(summaries, count, 1)}, features);
    const Mat1f outputs = learned::orderModel().run(features).t(), odds = outputs.row(0).reshape(1, count);
    Mat1f precedence = odds - odds.t();
    // What stands right above a block comes before it, unless the other pairs speak clearly against that.
    constexpr float ABOVE = 1.5F, MOSTLY = 0.8F;
    const std::vector<Box> all = boxesOf(sheet.phrases),
                           boxes = mapped(groups, [&](const Group&group) { return unionOf(all, group); });
    for (int a = 0; a < count; a++)
    {
        for (int b = 0; b < count; b++)
        {
            if (bottomOf(boxes[a]) < middleOf(boxes[b]).y && middleOf(boxes[a]).y < boxes[b].y &&
                overlapX(boxes[a], boxes[b]) > MOSTLY * std::min(boxes[a].width, boxes[b].width))
                precedence(b, a) = -(precedence(a, b) = std::max(precedence(a, b), ABOVE));
        }
    }
    return {precedence, outputs.row(1).reshape(1, count)};
}

std::vector<int> readingOrderOf(const Sheet& sheet, const std::vector<Group>& groups, const Opinions& opinions)
{
    // The pairs cost more than their number, so a page with more blocks than this is ordered in bands, from the top.
    constexpr size_t MOST = 400;
    std::vector<int> fromTop = indices(groups.size()), order;
    sortBy(fromTop, [&](int i) { return sheet.phrases[groups[i][0]].middle(); });
    for (size_t first = 0; first < groups.size(); first += MOST)
    {
        const std::vector<int> band(&fromTop[first], fromTop.data() + std::min(first + MOST, groups.size()));
        for (const int i : sequenceOf(precedenceOf(sheet, mapped(band, [&](int k) { return groups[k]; }), opinions)))
            order.push_back(band[i]);
    }
    return order;
}

/// Gives each block the few words of its size that have been left apart within its box.
std::vector<Group> withStrays(std::vector<Group> groups, const std::vector<Phrase>& phrases)
{
    constexpr float WITHIN = 0.7F, SAME_SIZE = 1.5F, FEW_LINES = 5; // the last is in heights
    const std::vector<Box> all = boxesOf(phrases),
                           boxes = mapped(groups, [&](const Group&group) { return unionOf(all, group); });
    const auto heightOf = [&](int i) { return phrases[groups[i][0]].height; };
    const BoxIndex index(boxes);
    DisjointSets hosts(groups.size());
    for (const int i :
         filtered(indices(groups.size()), [&](int k) { return boxes[k].height < FEW_LINES * heightOf(k); }))
    {
        std::vector<int> around = filtered(index.within(boxes[i]), [&](int k) {
            return boxes[k].area() > boxes[i].area() && (boxes[k] & boxes[i]).area() > WITHIN * boxes[i].area() &&
                   ratioOf(heightOf(i), heightOf(k)) < SAME_SIZE;
        });
        if (around.size() == 1)
            hosts.join(i, around[0]);
    }
    return mapped(hosts.sets(), [&](const std::vector<int>& parts) {
        Group whole = joined(mapped(parts, [&](int i) { return groups[i]; }));
        std::sort(whole.begin(), whole.end());
        return whole;
    });
}

/// Cuts a block of text wherever some lines' worth of white runs across it.
std::vector<Group> partsOf(const Group& group, const std::vector<Phrase>& phrases)
{
    constexpr float WIDE = 3; // in heights
    Group fromTop = group;
    sortBy(fromTop, [&](int i) { return phrases[i].box.y; });
    std::vector<Group> parts;
    float reached = -HUGE_VALF;
    for (const int i : fromTop)
    {
        if (phrases[i].box.y > reached + WIDE * phrases[i].height)
            parts.emplace_back();
        parts.back().push_back(i);
        reached = std::max(reached, bottomOf(phrases[i].box));
    }
    for (Group& part : parts)
        std::sort(part.begin(), part.end());
    return parts;
}

/// Puts the grids that may be tables before a judge, with what the layout network makes of their text.
class TableTrial
{
public:
    TableTrial(const Sheet& sheet, const Opinions& opinions, const TableJudge& judge)
        : sheet_(sheet), opinions_(opinions), judge_(judge), describer_(sheet)
    {}

    bool accepts(const Table& table, bool isRuled) const
    {
        const auto hasText = [&](const Cell& cell) {
            return countIf(joined(cell.rows), [&](int i) { return Characters(sheet_.phrases[i].text).content() > 0; }) >
                   0;
        };
        if (std::min(table.size.width, table.size.height) < 2 || countIf(table.cells, hasText) < 3)
            return false;
        Mat1f features;
        hconcat(opinions_.describe(table.phrases()), describer_.describe(table, isRuled), features);
        return judge_(table, features);
    }

    Block blockOf(const Group& group) const
    {
        // In log-odds. Beyond this, the layout network's links between cells mean nothing.
        constexpr float DOUBT = 6;
        const int role = opinions_.roleOf(group);
        Block block{role == ROLE_TABLE ? int{ROLE_PARAGRAPH} : role, rowsOf(sheet_.phrases, group), {}};
        if (opinions_.doubtOfTable(group) > DOUBT)
            return block;
        Table table = tableOf(sheet_.phrases, group, opinions_.cellLinksAmong(group), sheet_.ruling);
        return accepts(table, false) ? Block{ROLE_PARAGRAPH, block.rows, std::move(table)} : block;
    }

private:
    const Sheet& sheet_;
    const Opinions& opinions_;
    const TableJudge& judge_;
    TableDescriber describer_;
};

} // namespace

bool isTableByNetwork(const Table& /*table*/, const Mat1f& features)
{
    return learned::tableModel().run(features)(0) > 0;
}

std::vector<Block> arrange(const Sheet& sheet, const TableJudge& judge)
{
    const Opinions opinions(sheet);
    const TableTrial trial(sheet, opinions, judge);
    std::vector<Group> groups;
    std::vector<Block> blocks;
    std::vector<bool> isRuled(sheet.phrases.size());
    for (const Table& table : findRuledTables(
             sheet.ruling, sheet.phrases, [&](const Group& inside) { return opinions.cellLinksAmong(inside); },
             [&](const Table& grid) { return trial.accepts(grid, true); }))
    {
        groups.push_back(table.phrases());
        blocks.push_back({ROLE_PARAGRAPH, {}, table});
        for (const int i : groups.back())
            isRuled[i] = true;
    }
    const Group loose = filtered(indices(isRuled.size()), [&](int i) { return !isRuled[i]; });
    for (const Group& group : withStrays(opinions.divide(loose), sheet.phrases))
    {
        for (const Group& part :
             opinions.roleOf(group) == ROLE_TABLE ? std::vector(1, group) : partsOf(group, sheet.phrases))
        {
            groups.push_back(part);
            blocks.push_back(trial.blockOf(part));
        }
    }
    return mapped(readingOrderOf(sheet, groups, opinions), [&](int i) { return blocks[i]; });
}

std::vector<Block> arrangeInRows(const std::vector<Phrase>& phrases)
{
    // A row that lies this many usual pitches below the last one starts a paragraph.
    constexpr float PARAGRAPH_BREAK = 1.3F;
    const std::vector<Row> rows = rowsOf(phrases, indices(phrases.size()));
    const std::vector<float> pitches = mapped(indices(rows.size()), [&](int i) {
        return i == 0 ? HUGE_VALF : phrases[rows[i][0]].left - phrases[rows[i - 1][0]].left;
    });
    const float usual = quantileOf(pitches, 0.35);
    std::vector<Block> blocks;
    for (const int i : indices(rows.size()))
    {
        if (i == 0 || pitches[i] > PARAGRAPH_BREAK * usual)
            blocks.emplace_back();
        blocks.back().rows.push_back(rows[i]);
    }
    return blocks;
}

} // namespace cv::nick::layout
