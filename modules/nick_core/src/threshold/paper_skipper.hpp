// SPDX-License-Identifier: Apache-2.0
// Skips plain paper: NICK's rule runs only on the spans of an 8-bit row that a cheap upper bound on T cannot decide.
#pragma once

#include <vector>

#include "threshold/rows.hpp"

namespace cv::nick {

class PaperSkipper
{
public:
    /// Whether the bound holds for these settings, and pays in rows of this width.
    static bool suits(const ThresholdSettings& settings, int width, const RowOperations& operations);

    PaperSkipper(const ThresholdSettings& settings, const ColumnSums& columns, const RowOperations& operations);

    /// Fills `dst` with paper outside the spans that it returns.
    const std::vector<Span>& undecided(const RowWindows& row, std::uint8_t* dst);

private:
    void updateBounds(const RowWindows& row);
    void joinSpans(const RowWindows& row);

    ThresholdSettings settings_;
    const RowOperations& operations_;
    std::vector<std::uint8_t> bounds_;
    std::vector<std::int32_t> scratch_;
    std::vector<std::uint32_t> blocks_;
    std::vector<Span> spans_;
    int rowsBounded_ = 0; ///< for how many more rows the bounds hold
    int rowsUnsearched_ = 0;
};

} // namespace cv::nick
