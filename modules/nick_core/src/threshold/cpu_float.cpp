// SPDX-License-Identifier: Apache-2.0
// The CPU path for float grey, and for the widest windows on 16-bit grey, in float64.
//
// Running sums would keep the rounding error of every value that has passed through them: one bright pixel could flip
// a dark region far away. So windows are put together by additions alone. An axis is cut into blocks of one window's
// length, and each window is the tail of one block plus the head of the next (van Herk; Gil and Werman).
#include <array>
#include <vector>

#include "simd/stripes.hpp"
#include "threshold/cpu.hpp"

namespace cv::nick {
namespace {

/// The sum and the sum of squares of some pixels.
using Moments = Vec2d;

template <class Pixel>
void addRow(const Mat& src, int y, Moments* columns)
{
    if (y < 0 || y >= src.rows)
        return;
    const Pixel* pixels = src.ptr<Pixel>(y);
    for (int x = 0; x < src.cols; x++)
    {
        const double p = pixels[x];
        columns[x] += Moments(p, p * p);
    }
}

/** Gives the column moments of the windows of consecutive rows.

Keeping the tails of a whole block would take a row of scratch for each row of the window. Only every CHUNK-th tail is
kept, and those between are made again when they are due. */
template <class Pixel>
class ColumnMoments
{
public:
    ColumnMoments(const Mat& src, int firstRow, int radius)
        : src_(src), window_(2 * radius + 1), blockStart_(firstRow - radius),
          checkpoints_(divUp(window_, CHUNK), src.cols), tails_(std::min(window_, CHUNK), src.cols), head_(1, src.cols)
    {}

    void next(Moments* columns)
    {
        if (position_ == window_)
        {
            blockStart_ += window_;
            position_ = 0;
        }
        if (position_ == 0)
            startBlock();
        else
            addRow<Pixel>(src_, blockStart_ + window_ + position_ - 1, head_[0]);
        if (position_ % CHUNK == 0)
            startChunk();
        const Moments* tail = tails_[position_++ % CHUNK];
        for (int x = 0; x < src_.cols; x++)
            columns[x] = tail[x] + head_(0, x);
    }

private:
    static constexpr int CHUNK = 64; // the root of the largest window, which makes the scratch smallest

    /// Checkpoint c is the tail that starts after chunk c.
    void startBlock()
    {
        head_ = Moments();
        checkpoints_.row(checkpoints_.rows - 1) = Moments();
        for (int c = checkpoints_.rows - 2; c >= 0; c--)
        {
            std::copy_n(checkpoints_[c + 1], src_.cols, checkpoints_[c]);
            for (int i = (c + 1) * CHUNK; i < std::min((c + 2) * CHUNK, window_); i++)
                addRow<Pixel>(src_, blockStart_ + i, checkpoints_[c]);
        }
    }

    void startChunk()
    {
        const Moments* behind = checkpoints_[position_ / CHUNK];
        for (int i = std::min(CHUNK, window_ - position_) - 1; i >= 0; i--)
        {
            std::copy_n(behind, src_.cols, tails_[i]);
            addRow<Pixel>(src_, blockStart_ + position_ + i, tails_[i]);
            behind = tails_[i];
        }
    }

    const Mat& src_;
    int window_;
    int blockStart_;
    int position_ = 0;
    Mat_<Moments> checkpoints_;
    Mat_<Moments> tails_;
    Mat_<Moments> head_;
};

/// Sets `windows[x]` to the sum of the `window` values from `padded[x]` on, for as many x as `windows` holds.
void sumAcross(const std::vector<Moments>& padded, size_t window, std::vector<Moments>& windows)
{
    for (size_t block = 0; block < windows.size(); block += window)
    {
        Moments tail;
        for (size_t x = block + window; x-- > block;)
        {
            tail += padded[x];
            if (x < windows.size())
                windows[x] = tail;
        }
        Moments head;
        for (size_t x = block + 1; x < std::min(block + window, windows.size()); x++)
        {
            head += padded[x + window - 1];
            windows[x] += head;
        }
    }
}

/// Calls `visit(x, y, pixel, WindowSums<double>)` for each pixel of the stripe.
template <class Pixel, class Visit>
void walkStripe(const Mat& src, int radius, Range stripe, const Visit& visit)
{
    const int radiusX = std::min(radius, src.cols - 1);
    const int radiusY = std::min(radius, src.rows - 1);
    const int window = 2 * radiusX + 1;
    ColumnMoments<Pixel> columns(src, stripe.start, radiusY);
    std::vector<Moments> padded(static_cast<size_t>(src.cols) + window);
    std::vector<Moments> windows(src.cols);
    for (int y = stripe.start; y < stripe.end; y++)
    {
        columns.next(&padded[radiusX]);
        sumAcross(padded, window, windows);
        const Pixel* pixels = src.ptr<Pixel>(y);
        const int rowCount = clippedSpan(y, radiusY, src.rows);
        for (int x = 0; x < src.cols; x++)
        {
            const double n = rowCount * clippedSpan(x, radiusX, src.cols);
            const double p = pixels[x], s = windows[x][0], q = windows[x][1];
            visit(x, y, p,
                  WindowSums<double>{n, s, q, p * n - s, std::max(n * q - s * s, 0.0), 1 / (n * n), s * std::abs(s)});
        }
    }
}

template <class Pixel, class Rule>
void threshold(const Mat& src, Mat& dst, const ThresholdSettings& settings)
{
    const int overlap = 2 * settings.radius + 1;
    const RuleConstants<double> constants = constantsAfterMeasuring(settings, [&](SharedExtremes& shared) {
        forEachStripe(src.size(), overlap, [&](Range stripe) {
            Extremes extremes;
            walkStripe<Pixel>(src, settings.radius, stripe, [&](int, int, double p, const WindowSums<double>& window) {
                extremes = {std::min(extremes.darkest, p),
                            std::max(extremes.variance, window.spread * window.inverse_n2)};
            });
            shared.add(extremes);
        });
    });
    forEachStripe(src.size(), overlap, [&](Range stripe) {
        walkStripe<Pixel>(src, settings.radius, stripe, [&](int x, int y, double, const WindowSums<double>& window) {
            dst.ptr(y)[x] = Rule::is_paper(window, constants) != settings.invert ? 255 : 0;
        });
    });
}

template <class Pixel, class... Rules>
auto thresholdFor(int method, RuleList<Rules...> /*unused*/)
{
    return std::array{threshold<Pixel, Rules>...}.at(method);
}

} // namespace

void thresholdInFloat64(const Mat& src, Mat& dst, const ThresholdSettings& settings)
{
    const int method = settings.method;
    (src.depth() == CV_16U ? thresholdFor<ushort>(method, AllRules())
                           : thresholdFor<float>(method, AllRules()))(src, dst, settings);
}

} // namespace cv::nick
