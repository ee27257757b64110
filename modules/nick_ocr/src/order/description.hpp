// SPDX-License-Identifier: Apache-2.0
// The features of the layout, order and table networks. A change here needs them to be trained again.
#pragma once

#include "order/phrase.hpp"
#include "tables/tables.hpp"

namespace cv::nick::layout {

/// The text of a page, and what parts it.
struct Sheet
{
    std::vector<Phrase> phrases;
    Ruling ruling;
    std::vector<Box> pictures;
    Box bounds; ///< of the paper
};

/// A row for each phrase.
Mat1f describePhrases(const Sheet& sheet, const Mat1i& neighbours);

/// A row for each ordered pair of these blocks of phrases, with the second one running faster.
Mat1f describePairs(const Sheet& sheet, const std::vector<std::vector<int>>& blocks);

class TableDescriber
{
public:
    explicit TableDescriber(const Sheet& sheet);
    /// One row, for a table of at least two rows and two columns. It `isRuled` if a grid of rules gave its cells.
    Mat1f describe(const Table& table, bool isRuled) const;

private:
    const Sheet& sheet_;
    BoxIndex across_, down_, pictures_;
};

} // namespace cv::nick::layout
