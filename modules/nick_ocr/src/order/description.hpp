// SPDX-License-Identifier: Apache-2.0
// The features of the layout network and of the order network. A change here needs both to be trained again.
#pragma once

#include "order/phrase.hpp"
#include "tables/ruling.hpp"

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

} // namespace cv::nick::layout
