// SPDX-License-Identifier: Apache-2.0
// One passage in each of the formats that reflow a document. Whatever the page says stays text in them.
#pragma once

#include "results/reflow.hpp"

namespace cv::nick {

/// It ends in a line feed.
std::string markdownOf(const Passage& passage);
/// The records of a table, as RFC 4180 has them.
std::string csvOf(const Passage& table);

/// The texts of a table's fields, row by row. A cell that spans stands at its top left.
inline std::vector<std::vector<std::string>> fieldsOf(const Passage& table)
{
    std::vector<std::vector<std::string>> rows(table.size.height, std::vector<std::string>(table.size.width));
    for (const TableCell& cell : table.cells)
        rows[cell.row][cell.column] += cell.text;
    return rows;
}

} // namespace cv::nick
