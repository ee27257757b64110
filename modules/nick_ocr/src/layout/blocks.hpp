// SPDX-License-Identifier: Apache-2.0
// A page's phrases as blocks of text and tables, in reading order.
#pragma once

#include "tables/tables.hpp"

namespace cv::nick::layout {

using Paragraph = std::vector<Row>;

/// Text of one size in one column, or else a table.
struct Block
{
    std::vector<Paragraph> paragraphs;
    std::optional<Table> table;
};

/// Without `findColumns`, everything is read across.
std::vector<Block> arrange(std::vector<Phrase> phrases, const Ruling& ruling, const std::vector<Box>& pictures,
                           bool findColumns);

} // namespace cv::nick::layout
