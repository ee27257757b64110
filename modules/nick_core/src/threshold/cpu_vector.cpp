// SPDX-License-Identifier: Apache-2.0
// The vector path for 8-bit and 16-bit images: goes down each stripe of rows with running column sums.
//
// - Running sums down each column and along each row make the cost nearly independent of the window size. Wide windows
//   need wider integers. Column sums exceed 16 bits from window 129. Sums of squares need 32 bits from window 183, and
//   40 bits from window 259.
// - The columns are stored in four interleaved planes. Neighbouring pixels then share a SIMD lane, so one prefix sum
//   across the lanes serves four vectors.
// - Screening (screen.hpp) decides nearly all pixels from bounds on their thresholds, in 16-bit lanes.
// - With narrow vectors or wide windows, NICK gains more by skipping blank paper in 8-bit images. For a negative k, T
// is at most m * (1 + k * sqrt(1 - 1 / N)), and an upper
//   bound for m is cheap to compute. A block whose pixels are all above that bound is white. The result is the same,
//   but a page of text is faster than an image of noise.
// - Each thread takes a stripe of rows, and needs a few tens of bytes of scratch memory for each column. A row of 8-bit
//   colour is converted to grey once, and is stored in the output image until it is needed.
#include <optional>
#include <vector>

#include "opencv2/nick/threshold.hpp"
#include "simd/stripes.hpp"
#include "threshold/cpu.hpp"
#include "threshold/paper_skipper.hpp"
#include "threshold/screen.hpp"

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

/// Goes down one stripe of rows. For a colour image, each row of `dst` is used as scratch until it is visited.
class StripeWalk
{
public:
    StripeWalk(const Mat& src, Mat& dst, Range stripe, const RowWindows& row, const ColumnPlanes& planes, int radius,
               const RowOperations& operations)
        : height_(src.rows), radiusY_(std::min(radius, src.rows - 1)), stripe_(stripe), operations_(operations),
          depth_(src.depth() == CV_8U ? operations.bytes : operations.shorts),
          storage_(planes.allocate(src.depth() == CV_8U ? 2 : 3)), row_(row),
          rows_(src, dst, stripe, radiusY_, operations)
    {
        row_.columns = planes.view(storage_, row.columns.packed);
    }

    const ColumnSums& columns() const { return row_.columns; }

    std::optional<Screen> makeScreen() const
    {
        if (!Screen::suitsRows(columns().width, row_.radius, operations_.blockWidth) || radiusY_ > Screen::MAX_RADIUS)
            return std::nullopt;
        return std::optional<Screen>(std::in_place, columns().width, row_.radius, operations_.blockWidth);
    }

    /// Calls `visit(y, row, screening)` for each row. The last is null for a row that has no estimates.
    template <class Visit>
    void run(std::optional<Screen>& screen, const Visit& visit)
    {
        for (int y = std::max(stripe_.start - radiusY_ - 1, 0); y < std::min(stripe_.start + radiusY_, height_); y++)
            depth_.slideDown(rows_.entering(y), rows_.none(), columns(), {rows_.after(y), rows_.none()}, nullptr);
        for (int y = stripe_.start; y < stripe_.end; y++)
        {
            row_.rowCount = clippedSpan(y, radiusY_, height_);
            const Screening* screening = screen ? screen->next(row_.rowCount) : nullptr;
            depth_.slideDown(rows_.entering(y + radiusY_), rows_.entered(y - radiusY_ - 1), columns(),
                             {rows_.fetchedAfter(y + radiusY_), rows_.nextWritten(y)},
                             screening != nullptr ? &screening->estimating : nullptr);
            row_.ahead = rows_.after(y + radiusY_ + 1);
            row_.centre = rows_.entered(y);
            visit(y, row_, screening);
        }
    }

private:
    int height_, radiusY_;
    Range stripe_;
    const RowOperations& operations_;
    const DepthOperations& depth_;

    Mat1i storage_;
    RowWindows row_;
    GreyRows rows_;
};

/// Calls `forStripe(StripeWalk&)` for stripes of the image, on several threads.
template <class ForStripe>
void walkImage(const Mat& src, Mat& dst, int radius, bool narrow, const RowOperations& operations,
               const ForStripe& forStripe)
{
    const int radiusX = std::min(radius, src.cols - 1);
    const ColumnPlanes planes(src.cols, radiusX, operations.blockWidth);
    const std::vector<float> columnCounts = planes.columnCounts(radiusX);
    RowWindows row{};
    row.columns.packed = narrow && src.rows > 1 && std::min(2 * radius + 1, src.rows) <= MAX_PACKED_ROWS;
    row.radius = radiusX;
    row.columnCounts = columnCounts.data();
    row.maxArea = largestArea(src.size(), radius);
    row.isNarrow = narrow;
    // slideDown() has time to prefetch a row of bytes. For longer rows it would wait for memory, so the walker helps.
    row.aheadBytes = src.elemSize() > 1 ? static_cast<int>(src.elemSize()) : 0;
    forEachStripe(src.size(), 2 * std::min(radius, src.rows - 1) + 1, [&](Range stripe) {
        StripeWalk walk(src, dst, stripe, row, planes, radius, operations);
        forStripe(walk);
    });
}

/// `unit` is as in Screen.
Extremes measureStripe(StripeWalk& walk, const RowOperations& operations, const DepthOperations& depth, double unit)
{
    const Span whole{0, walk.columns().width};
    std::optional<Screen> screen = walk.makeScreen();
    Extremes extremes;
    walk.run(screen, [&](int /*y*/, const RowWindows& row, const Screening* screening) {
        if (screening == nullptr || !screen)
            return depth.measure(row, &whole, 1, extremes);
        // Less 1, for the rounding of the exact variance.
        const auto known = saturate_cast<ushort>(std::floor(extremes.variance * unit * unit / 65536) - 1);
        operations.findContenders(row, *screening, known, screen->doubts());
        const std::vector<Span>& spans = screen->openSpans();
        depth.measure(row, spans.data(), static_cast<int>(spans.size()), extremes);
    });
    return extremes;
}

} // namespace

bool suitsVectors(InputArray grey, const ThresholdSettings& settings)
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
    const double unit = isBytes ? 256 : 1;
    const RuleConstants<double> constants = constantsAfterMeasuring(settings, [&](SharedExtremes& shared) {
        walkImage(src, dst, settings.radius, isBytes && area <= MAX_NARROW_AREA, operations,
                  [&](StripeWalk& walk) { shared.add(measureStripe(walk, operations, depth, unit)); });
    });
    const Decision decision{toFloats(constants), settings.invert};
    const int method = settings.method;
    const bool narrow = isBytes && isNarrow(method, constants, area);
    const bool skips = isBytes && PaperSkipper::suits(settings, src.cols, operations);
    walkImage(src, dst, settings.radius, narrow, operations, [&](StripeWalk& walk) {
        std::optional<Screen> screen =
            !skips && Screen::suitsRule(method, constants, unit) ? walk.makeScreen() : std::nullopt;
        if (screen)
            screen->setRule(method, constants, unit);
        std::optional<PaperSkipper> skipper;
        if (skips)
            skipper.emplace(settings, walk.columns(), operations);
        const std::vector<Span> whole{{0, src.cols}};
        walk.run(screen, [&](int y, const RowWindows& row, const Screening* screening) {
            const std::vector<Span>* spans = skipper ? &skipper->undecided(row, dst.ptr(y)) : &whole;
            if (screening != nullptr && screen)
            {
                Doubts& doubts = screen->doubts();
                depth.screen[METHODS[method].hasRange ? 1 : 0](row, *screening, settings.invert, dst.ptr(y), doubts);
                if (doubts.pixelCount > 0)
                    depth.settle[method](row, doubts.pixels, doubts.pixelCount, decision, dst.ptr(y));
                spans = &screen->openSpans();
            }
            if (!spans->empty())
                depth.decide[method](row, spans->data(), static_cast<int>(spans->size()), decision, dst.ptr(y));
        });
    });
}

} // namespace cv::nick
