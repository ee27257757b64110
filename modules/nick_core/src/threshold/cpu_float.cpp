// SPDX-License-Identifier: Apache-2.0
// The CPU path for float grey, and for the widest windows on 16-bit grey, in float64.
//
// Running sums would keep the rounding error of every value that has passed through them: one bright pixel could flip
// a dark region far away. So windows are put together by additions alone. An axis is cut into blocks of one window's
// length, and each window is the tail of one block plus the head of the next (van Herk; Gil and Werman).
#include <vector>

#include "simd/stripes.hpp"
#include "threshold/cpu.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

/// Calls `visit(y, count, FloatRows)` for the rows of the stripe, `count` at a time.
template <class Visit>
void walkStripe(const Mat1f& src, int radius, Range stripe, const RowOperations& operations, const Visit& visit)
{
    const int radiusY = std::min(radius, src.rows - 1), window = 2 * radiusY + 1, batches = divUp(window, FLOAT_ROWS);
    const std::vector<float> zeros(src.cols);
    const auto rowAt = [&](int y) { return y >= 0 && y < src.rows ? src[y] : zeros.data(); };
    Mat1d behind(batches, 2 * FLOAT_ROWS * divUp(src.cols, FLOAT_ROWS), 0.0), head(1, behind.cols);
    FloatRows rows{};
    rows.head = head[0];
    rows.width = src.cols;
    rows.radius = std::min(radius, src.cols - 1);
    Mat1d scratch(5 * FLOAT_ROWS, src.cols + 4 * rows.radius + 2 + FLOAT_ROWS, 0.0);
    rows.scratch = scratch[0];
    for (int first = stripe.start; first < stripe.end; first += window)
    {
        const auto setTails = [&](int batch) {
            for (int i = 0, at = batch * FLOAT_ROWS; i < FLOAT_ROWS; i++, at++)
                rows.tails[i] = at < window ? rowAt(first - radiusY + at) : zeros.data();
            rows.behind = behind[batch];
        };
        for (int batch = batches - 1; batch > 0; batch--)
        {
            setTails(batch);
            operations.addFloatRows(rows, behind[batch - 1]);
        }
        head = 0.0;
        const int end = std::min(first + window, stripe.end);
        for (int batch = 0, y = first; y < end; batch++, y += FLOAT_ROWS)
        {
            setTails(batch);
            for (int i = 0; i < FLOAT_ROWS; i++)
            {
                // The first window of a block is its tail alone.
                rows.heads[i] = y + i == first ? zeros.data() : rowAt(y + i + radiusY);
                rows.centres[i] = rowAt(y + i);
                rows.ahead[i] = rowAt(std::min(y + FLOAT_ROWS, end) + i + radiusY);
                rows.rowCounts[i] = clippedSpan(std::min(y + i, src.rows - 1), radiusY, src.rows);
            }
            visit(y, std::min(FLOAT_ROWS, end - y), rows);
        }
    }
}

} // namespace

void thresholdInFloat64(const Mat& grey, Mat& dst, const ThresholdSettings& settings)
{
    const Mat1f src = grey;
    const RowOperations& operations = rowOperations();
    const int overlap = 2 * settings.radius + 1;
    const RuleConstants<double> constants = constantsAfterMeasuring(settings, [&](SharedExtremes& shared) {
        forEachStripe(src.size(), overlap, [&](Range stripe) {
            Extremes extremes;
            walkStripe(src, settings.radius, stripe, operations, [&](int /*y*/, int count, const FloatRows& rows) {
                operations.measureFloats(rows, count, extremes);
            });
            shared.add(extremes);
        });
    });
    forEachStripe(src.size(), overlap, [&](Range stripe) {
        Mat1b results(FLOAT_ROWS + 1, src.cols);
        walkStripe(src, settings.radius, stripe, operations, [&](int y, int count, const FloatRows& rows) {
            operations.decideFloats[settings.method](rows, constants, results[0]);
            const Mat1b paper = results.rowRange(0, count);
            settings.invert ? bitwise_not(paper, dst.rowRange(y, y + count)) : paper.copyTo(dst.rowRange(y, y + count));
        });
    });
}

} // namespace cv::nick
