// SPDX-License-Identifier: Apache-2.0
// The 8-bit CPU path: walks each stripe of rows with running column sums.
#include <cmath>
#include <cstring>
#include <vector>

#include "base/stripes.hpp"
#include "threshold/cpu.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

/** The grey rows that one stripe reads; rows outside the image are zero.

A colour row is needed three times: as it enters the window, at the centre, and as it leaves. To convert it only once
with no scratch image, its grey waits in the output row that is written just after it has left. Rows whose place is
in another stripe are converted again. */
class GreyRows
{
public:
    GreyRows(const Mat& src, Mat& dst, Range stripe, int radius, const RowOperations& operations)
        : src_(src), dst_(dst), stripe_(stripe), radius_(radius), operations_(operations),
          scratch_(src.channels() == 1 ? 1 : 3, src.cols, uchar{0})
    {}

    const uchar* none() const { return scratch_[ZERO_ROW]; }
    const uchar* entering(int y) { return row(y, true); }
    const uchar* after(int y) const { return y + 1 < src_.rows ? src_.ptr(y + 1) : none(); }
    /// The pointer holds until the next call.
    const uchar* entered(int y) { return row(y, false); }

private:
    enum
    {
        ZERO_ROW,
        ENTERING_ROW,
        ENTERED_ROW
    };

    const uchar* row(int y, bool isNew)
    {
        if (y < 0 || y >= src_.rows)
            return none();
        if (src_.channels() == 1)
            return src_.ptr(y);
        const int place = y + radius_ + 1;
        const bool waits = place >= stripe_.start && place < stripe_.end;
        uchar* grey = waits ? dst_.ptr(place) : scratch_[isNew ? ENTERING_ROW : ENTERED_ROW];
        if (isNew || !waits)
            operations_.toGrey(src_.ptr(y), src_.channels(), grey, src_.cols);
        return grey;
    }

    const Mat& src_;
    Mat& dst_;
    Range stripe_;
    int radius_;
    const RowOperations& operations_;
    Mat1b scratch_;
};

/// The layout of ColumnSums for one image.
class ColumnPlanes
{
public:
    ColumnPlanes(int width, int radius, int blockWidth)
        : width_(width), margin_(alignSize(divUp(radius + 1, PHASES) + blockWidth, CACHE_LINE_WORDS)),
          step_(margin_ + alignSize(divUp(width, PHASES), CACHE_LINE_WORDS))
    {}

    /// Neighbouring planes share the zeros between them.
    Mat1i allocate() const { return Mat1i::zeros(2 * PHASES + 1, static_cast<int>(step_)); }

    ColumnSums view(Mat1i& storage) const
    {
        return {storage[0] + margin_, storage[PHASES] + margin_, static_cast<std::ptrdiff_t>(step_), width_};
    }

    std::vector<float> columnCounts(int radius) const
    {
        std::vector<float> counts(PHASES * step_);
        for (int x = 0; x < width_; x++)
            counts[x % PHASES * step_ + x / PHASES] = static_cast<float>(clippedSpan(x, radius, width_));
        return counts;
    }

private:
    static constexpr int CACHE_LINE_WORDS = 16;

    int width_;
    size_t margin_;
    size_t step_;
};

/// Thresholds centre rows, and spends NICK's decision only on the spans that a cheap bound cannot call paper.
class RowThresholder
{
public:
    RowThresholder(const ColumnSums& columns, double k, const RowOperations& operations)
        : columns_(columns), k_(k), operations_(operations), scratch_(2 * columns.planeStep),
          blocks_(columns.width / operations.blockWidth + 1)
    {}

    void operator()(const uchar* centre, uchar* dst, const RowWindow& window)
    {
        const int width = columns_.width;
        const int blockWidth = operations_.blockWidth;
        if (k_ >= 0 || width < MIN_BLOCKS_TO_SEARCH * blockWidth || rowsUnsearched_-- > 0)
        {
            operations_.decide(centre, dst, 0, width, columns_, window);
            return;
        }
        const int count =
            operations_.findInk(centre, columns_, window, meanToBound(window), scratch_.data(), blocks_.data());
        std::memset(dst, window.invert ? 0 : 255, width);

        // Starting a span means summing a whole window, so gaps that are cheaper than that are decided too.
        const int maxStep = (MAX_GAP_BLOCKS + 1) * blockWidth + window.radius / 4;
        int decided = 0;
        for (int i = 0; i < count; i++)
        {
            const int begin = blocks_[i];
            while (i + 1 < count && blocks_[i + 1] - blocks_[i] <= maxStep)
                i++;
            const int end = blocks_[i] + std::min(blockWidth, width - blocks_[i]);
            operations_.decide(centre, dst, begin, end, columns_, window);
            decided += end - begin;
        }
        rowsUnsearched_ = decided > width - width / MIN_SAVING_DIVISOR ? ROWS_UNSEARCHED : 0;
    }

private:
    // Searching costs about an eighth of deciding. After a row where it saved less, it rests for some rows.
    static constexpr int MIN_SAVING_DIVISOR = 8;
    static constexpr int ROWS_UNSEARCHED = 7;
    static constexpr int MAX_GAP_BLOCKS = 3;
    // In a shorter row, the search's set-up outweighs what it can save.
    static constexpr int MIN_BLOCKS_TO_SEARCH = 8;

    /// The root in T is at least m * sqrt(1 - 1 / n), so for a negative k, T is at most m times this.
    float meanToBound(const RowWindow& window) const
    {
        const double smallestArea = static_cast<double>(window.radius + 1) * window.rowCount;
        return static_cast<float>(1 + k_ * std::sqrt(1 - 1 / smallestArea));
    }

    ColumnSums columns_;
    double k_;
    const RowOperations& operations_;
    std::vector<uchar> scratch_;
    std::vector<int> blocks_;
    int rowsUnsearched_ = 0;
};

} // namespace

void thresholdBytes(const Mat& src, Mat& dst, const Rule& rule)
{
    const RowOperations& operations = rowOperations();
    const int radiusX = std::min(rule.radius, src.cols - 1);
    const int radiusY = std::min(rule.radius, src.rows - 1);
    const int maxArea = std::min(2 * radiusX + 1, src.cols) * std::min(2 * radiusY + 1, src.rows);
    const ColumnPlanes planes(src.cols, radiusX, operations.blockWidth);
    const std::vector<float> columnCounts = planes.columnCounts(radiusX);

    forEachStripe(src.size(), 2 * radiusY + 1, [&](Range stripe) {
        Mat1i storage = planes.allocate();
        const ColumnSums columns = planes.view(storage);
        GreyRows rows(src, dst, stripe, radiusY, operations);
        for (int y = std::max(stripe.start - radiusY - 1, 0); y < std::min(stripe.start + radiusY, src.rows); y++)
            operations.slideDown(rows.entering(y), rows.none(), columns, {rows.after(y), rows.none()});

        RowThresholder thresholdRow(columns, rule.k, operations);
        RowWindow window{radiusX, 0, columnCounts.data(), maxArea, rule.signedK2(), rule.invert};
        for (int y = stripe.start; y < stripe.end; y++)
        {
            operations.slideDown(rows.entering(y + radiusY), rows.entered(y - radiusY - 1), columns,
                                 {rows.after(y + radiusY), dst.ptr(y)});
            window.rowCount = clippedSpan(y, radiusY, src.rows);
            thresholdRow(rows.entered(y), dst.ptr(y), window);
        }
    });
}

} // namespace cv::nick
