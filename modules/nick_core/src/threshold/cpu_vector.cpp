// SPDX-License-Identifier: Apache-2.0
// The vector path for 8-bit and 16-bit images: goes down each stripe of rows with running column sums.
//
// - Running sums down each column and along each row make the cost nearly independent of the window size. Wide windows
//   need wider integers. Column sums exceed 16 bits from window 129. Sums of squares need 32 bits from window 183, and
//   40 bits from window 259.
// - The columns are stored in four interleaved planes. Neighbouring pixels then share a SIMD lane, so one prefix sum
//   across the lanes serves four vectors.
// - NICK skips blank paper in 8-bit images. For a negative k, T is at most m * (1 + k * sqrt(1 - 1 / N)), and an upper
//   bound for m is cheap to compute. A block whose pixels are all above that bound is white. The result is the same,
//   but a page of text is faster than an image of noise.
// - Each thread takes a stripe of rows, and needs a few tens of bytes of scratch memory for each column. A row of 8-bit
//   colour is converted to grey once, and is stored in the output image until it is needed.
#include <vector>

#include "opencv2/nick/threshold.hpp"
#include "simd/stripes.hpp"
#include "threshold/cpu.hpp"
#include "threshold/paper_skipper.hpp"

namespace cv::nick {
namespace {

/// The grey rows that one stripe reads; rows outside the image are zero. A colour row is needed three times: as it
/// enters the window, at the centre, and as it leaves. To convert it only once with no scratch image, its grey is kept
/// in the output row that is written just after it has left the window. If that output row belongs to another stripe,
/// the row is converted again.
class GreyRows
{
public:
    GreyRows(const Mat& src, Mat& dst, Range stripe, int radius, const RowOperations& operations)
        : src_(src), dst_(dst), stripe_(stripe), radius_(radius), operations_(operations),
          scratch_(src.channels() == 1 ? 1 : 3, src.cols * static_cast<int>(src.elemSize1()), uchar{0})
    {}

    const uchar* none() const { return scratch_[ZERO_ROW]; }
    const uchar* entering(int y) { return row(y, true); }
    const uchar* after(int y) const { return src_.ptr(std::min(y + 1, src_.rows - 1)); }
    /// The part of the row after `y` that slideDown() should prefetch. The conversion prefetches the start of a colour
    /// row.
    const uchar* fetchedAfter(int y) const
    {
        return after(y) + (src_.channels() > 1 ? (src_.elemSize() - 1) * src_.cols : 0);
    }
    /// The first output row to be written once the sums have reached row `y`.
    const uchar* nextWritten(int y) const
    {
        const int place = y + 2 * radius_ + 2;
        return dst_.ptr(src_.channels() > 1 && place < stripe_.end ? place : y);
    }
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
    Mat1i allocate(int sums) const { return Mat1i::zeros(sums * PHASES + 1, static_cast<int>(step_)); }

    ColumnSums view(Mat1i& storage, bool packed) const
    {
        return {storage[0] + margin_, static_cast<std::ptrdiff_t>(step_), width_, packed};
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

/// Calls `forStripe(columns, walk)` for stripes of the image, on several threads. `walk(visit)` calls `visit(y, row)`
/// for each row of the stripe. For a colour image, each row of `dst` is used as scratch until it is visited.
template <class ForStripe>
void walkImage(const Mat& src, Mat& dst, int radius, bool narrow, const RowOperations& operations,
               const ForStripe& forStripe)
{
    const DepthOperations& depth = src.depth() == CV_8U ? operations.bytes : operations.shorts;
    const int radiusX = std::min(radius, src.cols - 1);
    const int radiusY = std::min(radius, src.rows - 1);
    const bool packed = narrow && src.rows > 1 && std::min(2 * radius + 1, src.rows) <= MAX_PACKED_ROWS;
    const ColumnPlanes planes(src.cols, radiusX, operations.blockWidth);
    const std::vector<float> columnCounts = planes.columnCounts(radiusX);
    // slideDown() has time to prefetch a row of bytes. For longer rows it would wait for memory, so the walker helps.
    const int aheadBytes = src.elemSize() > 1 ? static_cast<int>(src.elemSize()) : 0;

    forEachStripe(src.size(), 2 * radiusY + 1, [&](Range stripe) {
        Mat1i storage = planes.allocate(src.depth() == CV_8U ? 2 : 3);
        RowWindows row{nullptr,
                       planes.view(storage, packed),
                       radiusX,
                       0,
                       columnCounts.data(),
                       largestArea(src.size(), radius),
                       narrow,
                       nullptr,
                       aheadBytes};
        GreyRows rows(src, dst, stripe, radiusY, operations);
        for (int y = std::max(stripe.start - radiusY - 1, 0); y < std::min(stripe.start + radiusY, src.rows); y++)
            depth.slideDown(rows.entering(y), rows.none(), row.columns, {rows.after(y), rows.none()});

        forStripe(row.columns, [&](const auto& visit) {
            for (int y = stripe.start; y < stripe.end; y++)
            {
                depth.slideDown(rows.entering(y + radiusY), rows.entered(y - radiusY - 1), row.columns,
                                {rows.fetchedAfter(y + radiusY), rows.nextWritten(y)});
                row.ahead = rows.after(y + radiusY + 1);
                row.centre = rows.entered(y);
                row.rowCount = clippedSpan(y, radiusY, src.rows);
                visit(y, row);
            }
        });
    });
}

} // namespace

bool suitsVectors(const Mat& grey, const ThresholdSettings& settings)
{
    return grey.depth() == CV_8U ||
           (grey.depth() == CV_16U && (settings.method == METHOD_NICK ||
                                       largestArea(grey.size(), settings.radius) <= MAX_16_BIT_AREA_FOR_SPREAD));
}

void thresholdWithVectors(const Mat& src, Mat& dst, const ThresholdSettings& settings)
{
    const RowOperations& operations = rowOperations();
    const DepthOperations& depth = src.depth() == CV_8U ? operations.bytes : operations.shorts;
    const int area = largestArea(src.size(), settings.radius);
    const bool isBytes = src.depth() == CV_8U;
    const RuleConstants<double> constants = constantsAfterMeasuring(settings, [&](SharedExtremes& shared) {
        walkImage(src, dst, settings.radius, isBytes && area <= MAX_NARROW_AREA, operations,
                  [&](const ColumnSums& /*unused*/, const auto& walk) {
                      Extremes extremes;
                      walk([&](int /*y*/, const RowWindows& row) { depth.measure(row, extremes); });
                      shared.add(extremes);
                  });
    });
    const Decision decision{toFloats(constants), settings.invert};
    const auto decide = depth.decide[settings.method];
    const bool narrow = isBytes && isNarrow(settings.method, constants, area);
    walkImage(src, dst, settings.radius, narrow, operations, [&](const ColumnSums& columns, const auto& walk) {
        if (!isBytes || !PaperSkipper::suits(settings, src.cols, operations))
        {
            const Span whole{0, src.cols};
            walk([&](int y, const RowWindows& row) { decide(row, &whole, 1, decision, dst.ptr(y)); });
            return;
        }
        PaperSkipper skipper(settings, columns, operations);
        walk([&](int y, const RowWindows& row) {
            if (const std::vector<Span>& spans = skipper.undecided(row, dst.ptr(y)); !spans.empty())
                decide(row, spans.data(), static_cast<int>(spans.size()), decision, dst.ptr(y));
        });
    });
}

} // namespace cv::nick
