// SPDX-License-Identifier: Apache-2.0
#include "order/blocks.hpp"

#include "order/clusters.hpp"
#include "order/neighbours.hpp"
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

    /// Divides these phrases, which are sorted, by the links of one `kind`.
    std::vector<Group> divide(const Group& chosen, int kind) const
    {
        // No single link is trusted more than this, so that a few others can outweigh it.
        constexpr float SUREST = 6;
        std::vector<Link> links;
        for (const int from : indices(chosen.size()))
        {
            for (int side = 0; side < NEIGHBOURS; side++)
            {
                const int other = neighbours_(chosen[from], side);
                if (const auto to = std::lower_bound(chosen.begin(), chosen.end(), other);
                    to != chosen.end() && *to == other)
                    links.push_back({from, static_cast<int>(to - chosen.begin()),
                                     std::clamp(outputs_(chosen[from], kind + side), -SUREST, SUREST)});
            }
        }
        return mapped(clusterByLinks(chosen.size(), links),
                      [&](const Group& group) { return mapped(group, [&](int i) { return chosen[i]; }); });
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

    Mat1f summaryOf(const Group& group) const { return meanOf(group, {SUMMARY, outputs_.cols}); }

private:
    Mat1i neighbours_;
    Mat1f outputs_;
};

/// For each pair, the log-odds that the block of the row comes before that of the column.
Mat1f precedenceOf(const Sheet& sheet, const std::vector<Group>& groups, const Opinions& opinions)
{
    const int count = static_cast<int>(groups.size());
    Mat1f summaries, firsts, features;
    for (const Group& group : groups)
    {
        summaries.push_back(opinions.summaryOf(group));
        firsts.push_back(repeat(summaries.row(summaries.rows - 1), count, 1));
    }
    hconcat(std::vector<Mat>{describePairs(sheet, groups), firsts, repeat(summaries, count, 1)}, features);
    const Mat1f odds = learned::orderModel().run(features).reshape(1, count);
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
    return precedence;
}

/// Takes next the block that the others that are left have the weakest claims to precede.
std::vector<int> sequenceOf(const Mat1f& precedence)
{
    const auto claim = [&](int first, int then) {
        return std::log1p(std::exp(std::min<double>(precedence(first, then), 30)));
    };
    std::vector<int> left = indices(precedence.rows), sequence;
    std::vector<double> claims(left.size());
    for (const int first : left)
    {
        for (const int then : left)
            claims[then] += claim(first, then);
    }
    while (!left.empty())
    {
        const auto next =
            std::min_element(left.begin(), left.end(), [&](int a, int b) { return claims[a] < claims[b]; });
        sequence.push_back(*next);
        left.erase(next);
        for (const int then : left)
            claims[then] -= claim(sequence.back(), then);
    }
    return sequence;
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

Block blockOf(const Sheet& sheet, const Group& group, const Opinions& opinions)
{
    const int role = opinions.roleOf(group);
    if (role != ROLE_TABLE)
        return {role, rowsOf(sheet.phrases, group), {}};
    Table table = tableOf(sheet.phrases, opinions.divide(group, SAME_CELL), sheet.ruling);
    if (std::min(table.size.width, table.size.height) < 2)
        return {ROLE_PARAGRAPH, rowsOf(sheet.phrases, group), {}};
    return {ROLE_PARAGRAPH, rowsOf(sheet.phrases, group), std::move(table)};
}

} // namespace

std::vector<Block> arrange(const Sheet& sheet)
{
    const Opinions opinions(sheet);
    std::vector<Group> groups;
    std::vector<Block> blocks;
    std::vector<bool> isRuled(sheet.phrases.size());
    for (const Table& table : findRuledTables(sheet.ruling, sheet.phrases))
    {
        groups.push_back(table.phrases());
        blocks.push_back({ROLE_PARAGRAPH, {}, table});
        for (const int i : groups.back())
            isRuled[i] = true;
    }
    const Group loose = filtered(indices(isRuled.size()), [&](int i) { return !isRuled[i]; });
    for (const Group& group : withStrays(opinions.divide(loose, SAME_BLOCK), sheet.phrases))
    {
        groups.push_back(group);
        blocks.push_back(blockOf(sheet, group, opinions));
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
