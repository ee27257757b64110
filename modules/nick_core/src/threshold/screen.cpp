// SPDX-License-Identifier: Apache-2.0
// Means count in 65536ths of the pixels' range, and squares in 65536ths of its square. Every product is rounded down.
#include "threshold/screen.hpp"

#include <algorithm>

#include "opencv2/nick/threshold.hpp"
#include "threshold/cpu.hpp"

namespace cv::nick {
namespace {

constexpr double ONE = 65536;
/// The exact rules may round either way within 2.56 of these units from their threshold.
constexpr double MARGIN = 4;

// After a row that has left too much open, so many rows are not screened.
constexpr int ROWS_UNSCREENED = 7;
// Spans that are this close are joined, since starting a span costs more than deciding the gap.
constexpr int MAX_GAP_PIXELS = 32;

std::uint16_t down(double value)
{
    return static_cast<std::uint16_t>(std::min(std::floor(value), ONE - 1));
}

std::uint16_t up(double value)
{
    return down(std::ceil(value));
}

/// By how much the threshold of a rule with a range rises with the deviation, at most.
double steepestSlope(const RuleConstants<double>& constants, double unit)
{
    return constants.k * ONE / unit * std::sqrt(constants.inverse_range2);
}

} // namespace

bool Screen::suitsRows(int width, int radius, int blockWidth)
{
    return radius <= MAX_RADIUS && width >= std::max(2 * radius + 1, 2 * blockWidth);
}

bool Screen::suitsRule(int method, const RuleConstants<double>& constants, double unit)
{
    // Niblack's threshold lies in the grain of blank paper, as the others do for a small k. A steep slope magnifies
    // the error of the variance.
    constexpr double LEAST_K = 0.02, STEEPEST = 8;
    if (method == METHOD_NICK)
        return constants.k <= -LEAST_K;
    return METHODS[method].hasRange && constants.k >= LEAST_K && steepestSlope(constants, unit) <= STEEPEST;
}

Screen::Screen(int width, int radius, int blockWidth)
    : width_(width), radius_(radius), blockWidth_(blockWidth), bits_(divUp(width_, blockWidth) + 1),
      pixels_(bits_.size() * Doubts::MOST_PIXELS),
      blocks_(bits_.size()), doubts_{bits_.data(), pixels_.data(), blocks_.data(), 0, 0}
{
    constexpr int CACHE_LINE_WORDS = 16;
    const int margin = static_cast<int>(alignSize(divUp(radius + 1, PHASES), CACHE_LINE_WORDS));
    const int step = 2 * margin + static_cast<int>(alignSize(divUp(width, PHASES), CACHE_LINE_WORDS));
    totals_ = Mat1i::zeros(PHASES, step);
    stretch_.resize(totals_.total());
    for (int i = 0; i < radius; i++)
    {
        const std::uint32_t share = down(ONE * (2 * radius + 1) / clippedSpan(i, radius, width_) - ONE);
        for (const int x : {i, width_ - 1 - i})
            stretch_[x % PHASES * step + x / PHASES] = share << 16 | share;
    }
    screening_.estimating = {totals_[0] + margin, step, radius, 0, 0};
    screening_.stretch = stretch_.data();
}

void Screen::setRule(int method, const RuleConstants<double>& constants, double unit)
{
    method_ = method;
    constants_ = constants;
    unit_ = unit;
}

const Screening* Screen::next(int rowCount)
{
    if (rowsUnscreened_ > 0)
    {
        rowsUnscreened_--;
        return nullptr;
    }
    if (std::exchange(rowCount_, rowCount) == rowCount)
        return &screening_;
    int bits = 0;
    while (rowCount > 1 << bits)
        bits++;
    const int window = 2 * radius_ + 1;
    const double gain = ONE * (1 << bits) / (rowCount * window);
    screening_.estimating.shift = 16 - bits;
    screening_.estimating.gain = down(gain);
    // Each column loses less than 1 in its product. The shifts of all lose less than 2, and so does the stretch.
    const double error = window + 4 + ONE * (1 - down(gain) / gain);
    // The lower half of a 16-bit pixel's square is left out. An error of the mean counts twice in its square.
    screening_.squareError = up(error + 1);
    screening_.varianceError = up(3 * error + 4);
    boundRule(error);
    return &screening_;
}

void Screen::boundRule(double error)
{
    const double k = constants_.k;
    if (method_ == METHOD_NICK)
    {
        // The reach is k^2 times the mean square, less at most the n-th part of that. The margin moves it by 2 * k
        // times
        // itself.
        const double part = 1.0 / (rowCount_ * (radius_ + 1));
        screening_.reachGain = down(ONE * k * k * (1 - part));
        screening_.reachError = up(2 + k * k * (error + 1 + ONE * part) - 2 * k * MARGIN);
        screening_.distanceAbove = up(error + MARGIN);

        return;
    }
    // T = base + slope * deviation, where base = (1 - k) * m + k * darkest, and slope = k * (m - darkest) / range.
    // The distance from the base is scaled down as far as it takes to keep the slope below 1.
    const double steepest = steepestSlope(constants_, unit_), darkest = constants_.darkest * unit_;
    screening_.distanceGain = down(ONE / std::max(steepest, 1.0));
    const double scale = screening_.distanceGain / ONE;
    screening_.meanGain = down(ONE * (1 - k));
    screening_.baseOffset = down(k * darkest);
    screening_.darkest = up(darkest);
    screening_.reachGain = down(ONE * steepest * scale);
    // The square of the slope loses less than 5, and a variance is at most a quarter of the range.
    screening_.reachError = 3;
    // No deviation exceeds half of the pixels' range, or Wolf's range.
    const double perContrast = METHODS[std::max(method_, 0)].needsExtremes ? k : steepest / 2;
    screening_.distanceAbove = up(MARGIN + 1);
    screening_.distanceBelow = up(scale * ((1 - k) * error + 3 + perContrast * (error + 1) + MARGIN));
}

const std::vector<Span>& Screen::openSpans()
{
    spans_.clear();
    for (int i = 0; i < doubts_.blockCount; i++)
    {
        const Span block{blocks_[i], std::min(blocks_[i] + blockWidth_, width_)};
        if (!spans_.empty() && block.begin - spans_.back().end <= MAX_GAP_PIXELS + radius_ / 8)
            spans_.back().end = block.end;
        else
            spans_.push_back(block);
    }
    // Screening saves about as much in a block as one open pixel costs, and a block of the walker's costs three.
    rowsUnscreened_ = (doubts_.pixelCount + 3 * doubts_.blockCount) * blockWidth_ > width_ ? ROWS_UNSCREENED : 0;
    return spans_;
}

} // namespace cv::nick
