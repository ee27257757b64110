// SPDX-License-Identifier: Apache-2.0
// From the lines that have been read to the result.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

enum class Flow
{
    COLUMNS,    ///< columns are read down, and tables cell by cell
    ROWS,       ///< everything is read across
    FIXED_WIDTH ///< the same, with as many spaces as the page shows
};

/// A phrase for each word of these readings, in their plane. The words are numbered in reading order.
std::vector<layout::Phrase> placesOf(const std::vector<Reading>& readings, const layout::Page& page);

OCRResult assemble(const PageAnalysis& analysis, Transcript transcript, Flow flow);

} // namespace cv::nick
