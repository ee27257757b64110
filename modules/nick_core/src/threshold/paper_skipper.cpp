// SPDX-License-Identifier: Apache-2.0
#include "threshold/paper_skipper.hpp"

#include <algorithm>
#include <cstring>

#include "opencv2/nick/threshold.hpp"
#include "support/simd/intrinsics.hpp"

namespace cv::nick {
namespace {

// Searching costs about an eighth of deciding. After a row where it saved less than that, the next rows are not
// searched.
constexpr int MIN_SAVING_DIVISOR = 8;
constexpr int ROWS_UNSEARCHED = 7;
// Spans that are this close are joined, since starting a span costs more than deciding the gap.
constexpr int MAX_GAP_PIXELS = 32;
// In a shorter row, the search's set-up outweighs what it can save.
constexpr int MIN_BLOCKS_TO_SEARCH = 8;

// A row moves a window's mean by at most 255 / rows. So bounds that are raised by this many grey levels hold for
// several rows of a tall window, at the price of skipping a little less.
constexpr int MAX_RAISE = 2;

} // namespace

bool PaperSkipper::suits(const ThresholdSettings& settings, int width, const RowOperations& operations)
{
    // Most wide blocks of a page hold some ink, so screening is faster for them, while its errors are small.
    constexpr int WIDE_BLOCK = 64, WIDEST_SCREENED = 100;
    return settings.method == METHOD_NICK && settings.k < 0 &&
           (operations.blockWidth < WIDE_BLOCK || settings.radius > WIDEST_SCREENED) &&
           width >= MIN_BLOCKS_TO_SEARCH * operations.blockWidth;
}

PaperSkipper::PaperSkipper(const ThresholdSettings& settings, const ColumnSums& columns,
                           const RowOperations& operations)
    : settings_(settings), operations_(operations), bounds_(2 * columns.planeStep), scratch_(2 * columns.planeStep),
      blocks_(columns.width / operations.blockWidth / 32 + 1)
{}

const std::vector<Span>& PaperSkipper::undecided(const RowWindows& row, std::uint8_t* dst)
{
    const int width = row.columns.width;
    if (rowsUnsearched_ > 0)
    {
        rowsUnsearched_--;
        rowsBounded_ = 0;
        spans_.assign(1, {0, width});
        return spans_;
    }
    if (rowsBounded_-- == 0)
        updateBounds(row);
    operations_.findInk(row.centre, width, bounds_.data(), blocks_.data());
    std::memset(dst, settings_.invert ? 0 : 255, width);
    joinSpans(row);
    int decided = 0;
    for (const Span& span : spans_)
        decided += span.end - span.begin;
    rowsUnsearched_ = decided > width - width / MIN_SAVING_DIVISOR ? ROWS_UNSEARCHED : 0;
    return spans_;
}

void PaperSkipper::updateBounds(const RowWindows& row)
{
    // Keeps a pixel that beats the bound further from its threshold than the decision's rounding error.
    constexpr float ROUNDING = 0.01F;
    rowsBounded_ = row.columns.packed ? 0 : row.rowCount * MAX_RAISE / (UINT8_MAX + MAX_RAISE);
    const auto fewestRows = static_cast<float>(row.rowCount - rowsBounded_);
    // The root in T is at least m * sqrt(1 - 1 / n), and so m * (1 - 1 / n). For a negative k, that bounds T.
    const float factor =
        1 + static_cast<float>(settings_.k) * (1 - 1 / (static_cast<float>(row.radius + 1) * fewestRows));
    const float raise = factor * static_cast<float>(rowsBounded_ * UINT8_MAX) / fewestRows;
    operations_.boundMeans(row, factor, raise + ROUNDING, bounds_.data(), scratch_.data());
}

void PaperSkipper::joinSpans(const RowWindows& row)
{
    // Starting a span means summing a whole window, so gaps that are cheaper than that are decided too.
    const int maxGap = MAX_GAP_PIXELS + row.radius / 8;
    const int64 blockWidth = operations_.blockWidth;
    spans_.clear();
    for (size_t word = 0; word < blocks_.size(); word++)
    {
        // Adding the lowest bit of a run of ones clears the run, and sets the bit behind it.
        for (uint64 bits = blocks_[word]; bits != 0;)
        {
            const uint64 carried = bits + (bits & (~bits + 1));
            const auto column = [&](uint64 marked) {
                const int64 block =
                    32 * static_cast<int64>(word) +
                    (static_cast<unsigned>(marked) == 0 ? 32 : trailingZeros32(static_cast<unsigned>(marked)));
                return static_cast<int>(std::min<int64>(block * blockWidth, row.columns.width));
            };
            const Span run{column(bits), column(carried)};
            if (!spans_.empty() && run.begin - spans_.back().end <= maxGap)
                spans_.back().end = run.end;
            else
                spans_.push_back(run);
            bits &= carried;
        }
    }
}

} // namespace cv::nick
