// SPDX-License-Identifier: Apache-2.0
// The cells of tables, and the tables that are ruled both ways.
#pragma once

#include <functional>
#include <optional>

#include "order/clusters.hpp"
#include "order/phrase.hpp"
#include "tables/ruling.hpp"

namespace cv::nick::layout {

struct Cell
{
    Box box;
    Rect place;            ///< in columns and rows
    std::vector<Row> rows; ///< its lines of text; none if it is empty
};

struct Table
{
    Box box;
    Size size;               ///< in columns and rows
    std::vector<Cell> cells; ///< row by row; together they cover the table

    std::vector<int> phrases() const;
};

/// Whether neighbouring phrases share a cell. Each pair has one link.
struct CellLinks
{
    std::vector<Link> across, down;
    bool isTable = false; ///< the phrases look like a table, taken together
};

/// The links among some phrases, which are sorted.
using LinksAmong = std::function<CellLinks(const std::vector<int>&)>;

/// The grids of rules that `isTable` accepts. No phrase is in two of them.
std::vector<Table> findRuledTables(const Ruling& ruling, const std::vector<Phrase>& phrases,
                                   const LinksAmong& linksAmong, const std::function<bool(const Table&)>& isTable);

} // namespace cv::nick::layout
