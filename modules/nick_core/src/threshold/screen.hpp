// SPDX-License-Identifier: Apache-2.0
// Screening: bounds on the threshold, in 16-bit arithmetic, decide all but about one pixel in a thousand. Only those
// get the exact rule, so the result is the same.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

#include "threshold/rows.hpp"

namespace cv::nick {

/// The screening of one stripe of rows.
class Screen
{
public:
    /// The errors grow with the window, and its sums have to fit 32 bits.
    static constexpr int MAX_RADIUS = 127;

    /// Whether it pays in rows of this width.
    static bool suitsRows(int width, int radius, int blockWidth);
    /// Whether it has bounds for this rule. `unit` is the 65536ths of the range that one step of a pixel makes.
    static bool suitsRule(int method, const RuleConstants<double>& constants, double unit);

    Screen(int width, int radius, int blockWidth);

    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    /// Without a rule, it can only find contenders.
    void setRule(int method, const RuleConstants<double>& constants, double unit);

    /// For the next row, whose windows have so many rows. It is null if that is better not screened.
    const Screening* next(int rowCount);

    Doubts& doubts() { return doubts_; }

    /// The blocks of the doubts, which are left to the walker.
    const std::vector<Span>& openSpans();

private:
    void boundRule(double error);

    int width_, radius_, blockWidth_;
    int method_ = -1;
    RuleConstants<double> constants_{};
    double unit_ = 1;
    int rowCount_ = 0; ///< for which screening_ holds
    int rowsUnscreened_ = 0;
    Screening screening_{};
    Mat1i totals_;
    std::vector<std::uint32_t> stretch_;
    std::vector<std::uint64_t> bits_;
    std::vector<int> pixels_, blocks_;
    Doubts doubts_;
    std::vector<Span> spans_;
};

} // namespace cv::nick
