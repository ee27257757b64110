// SPDX-License-Identifier: Apache-2.0
// A page's phrases as paragraphs and tables, in reading order.
//
// 1. The layout network looks at each phrase among its neighbours. It says which of them share its block and its cell,
//    and what role it has.
// 2. Those links are weighed against each other, so that one wrong link does not join two columns.
// 3. The table network says which grids of rules, and which blocks with columns, are tables.
// 4. The order network compares the blocks in pairs. The block that has the least before it, and that best
//    continues the last one, is read next.
#pragma once

#include "opencv2/nick/result.hpp"
#include "order/description.hpp"
#include "tables/tables.hpp"

namespace cv::nick::layout {

/// A paragraph, or else a table.
struct Block
{
    int role = ROLE_PARAGRAPH; ///< a RegionRole
    std::vector<Row> rows;     ///< none for a ruled table, whose lines are those of its cells
    std::optional<Table> table;
};

/// Says whether a grid with these features is a table.
using TableJudge = std::function<bool(const Table&, const Mat1f&)>;
bool isTableByNetwork(const Table& table, const Mat1f& features);

std::vector<Block> arrange(const Sheet& sheet, const TableJudge& judge = isTableByNetwork);

/// Everything is read across, and only white space starts a new block.
std::vector<Block> arrangeInRows(const std::vector<Phrase>& phrases);

} // namespace cv::nick::layout
