// SPDX-License-Identifier: Apache-2.0
// The row operations of the float64 path. Down the image, neighbouring columns share a vector, and along it,
// neighbouring rows do.
#pragma once

#include "simd/doubles.simd.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

/// The sum and the sum of squares of some pixels.
struct Moments
{
    Doubles s{}, q{};

    static Moments at(const double* place) { return {loadDoubles(place), loadDoubles(place + DOUBLE_LANES)}; }

    void storeAt(double* place) const
    {
        store(place, s);
        store(place + DOUBLE_LANES, q);
    }

    Moments operator+(const Moments& other) const { return {s + other.s, q + other.q}; }
    Moments with(const Doubles& p) const { return {s + p, q + p * p}; }
};

/// Calls `visit(x, load)` for each vector of columns. `load(row)` gives their pixels, with zeros beyond the row.
template <class Visit>
CV_ALWAYS_INLINE void forEachVector(std::ptrdiff_t width, const Visit& visit)
{
    std::ptrdiff_t x = 0;
    for (; x + DOUBLE_LANES <= width; x += DOUBLE_LANES)
        visit(x, [x](const float* row) { return loadDoubles(row + x); });
    if (x < width)
        visit(x, [=](const float* row) {
            float rest[2 * DOUBLE_LANES] = {};
            std::memcpy(rest, row + x, (width - x) * sizeof(float));
            return loadDoubles(rest);
        });
}

NICK_FLATTEN inline void addFloatRows(const FloatRows& given, double* sums)
{
    const FloatRows rows = given;
    forEachVector(rows.width, [&](std::ptrdiff_t x, const auto& load) {
        Moments total = Moments::at(rows.behind + 2 * x);
        for (int i = FLOAT_ROWS - 1; i >= 0; i--)
            total = total.with(load(rows.tails[i]));
        total.storeAt(sums + 2 * x);
    });
}

/// The doubles that the scratch holds for each column of DOUBLE_LANES rows: its Moments, and its pixels.
constexpr std::ptrdiff_t COLUMN_SIZE = std::ptrdiff_t{3} * DOUBLE_LANES;

/// Writes those columns. `groupSize` leads to the next DOUBLE_LANES rows.
NICK_FLATTEN inline void sumColumns(const FloatRows& given, double* columns, std::ptrdiff_t groupSize)
{
    const FloatRows rows = given;
    forEachVector(rows.width, [&](std::ptrdiff_t x, const auto& load) {
        Doubles parts[3][FLOAT_ROWS];
        Moments tail = Moments::at(rows.behind + 2 * x), head = Moments::at(rows.head + 2 * x);
        for (int i = FLOAT_ROWS - 1; i >= 0; i--)
        {
            tail = tail.with(load(rows.tails[i]));
            parts[0][i] = tail.s;
            parts[1][i] = tail.q;
        }
        for (int i = 0; i < FLOAT_ROWS; i++)
        {
            head = head.with(load(rows.heads[i]));
            parts[0][i] = parts[0][i] + head.s;
            parts[1][i] = parts[1][i] + head.q;
        }
        head.storeAt(rows.head + 2 * x);
        for (std::ptrdiff_t part = 0; part < 3; part++)
        {
            for (int i = 0; part == 2 && i < FLOAT_ROWS; i++)
                parts[2][i] = load(rows.centres[i]);
            for (std::ptrdiff_t group = 0; group < FLOAT_ROWS / DOUBLE_LANES; group++)
            {
                Doubles* some = parts[part] + group * DOUBLE_LANES;
                transpose(some);
                for (int i = 0; i < DOUBLE_LANES; i++)
                    store(columns + group * groupSize + (x + i) * COLUMN_SIZE + part * DOUBLE_LANES, some[i]);
            }
        }
    });
}

/// Calls `visit(row, x, pixels, WindowSums<Doubles>)` for each column of the DOUBLE_LANES rows from `row` on.
template <class Visit>
CV_ALWAYS_INLINE void walkFloats(const FloatRows& rows, const Visit& visit)
{
    const std::ptrdiff_t width = rows.width, radius = rows.radius, window = 2 * radius + 1;
    const std::ptrdiff_t groupSize = (width + 2 * window + FLOAT_ROWS) * COLUMN_SIZE;
    double* const tails = rows.scratch + FLOAT_ROWS / DOUBLE_LANES * groupSize;
    sumColumns(rows, rows.scratch + radius * COLUMN_SIZE, groupSize);
    for (int row = 0; row < FLOAT_ROWS; row += DOUBLE_LANES)
    {
        const double* const padded = rows.scratch + row / DOUBLE_LANES * groupSize;
        const Doubles rowCounts = loadDoubles(rows.rowCounts + row), inside = rowCounts * static_cast<double>(window);
        const Doubles inverseInside = 1.0 / (inside * inside);
        for (std::ptrdiff_t block = 0; block < width; block += window)
        {
            Moments tail, head;
            for (std::ptrdiff_t i = window; i-- > 0;)
            {
                tail = tail + Moments::at(padded + (block + i) * COLUMN_SIZE);
                tail.storeAt(tails + 2 * i * DOUBLE_LANES);
            }
            for (std::ptrdiff_t x = block, end = block + window < width ? block + window : width; x < end; x++)
            {
                prefetch(rows.ahead[x % FLOAT_ROWS] + x);
                Doubles n = inside, inverse = inverseInside;
                if (x < radius || x + radius >= width)
                {
                    n = rowCounts *
                        static_cast<double>((x < radius ? x : radius) + (x + radius < width ? radius + 1 : width - x));
                    inverse = 1.0 / (n * n);
                }
                const auto [s, q] = Moments::at(tails + 2 * (x - block) * DOUBLE_LANES) + head;
                const Doubles p = loadDoubles(padded + (x + radius + 1) * COLUMN_SIZE - DOUBLE_LANES);
                using rule::fabs;
                visit(row, x, p,
                      WindowSums<Doubles>{n, s, q, p * n - s, larger(n * q - s * s, 0.0), inverse, s * fabs(s)});
                head = head + Moments::at(padded + (x + window) * COLUMN_SIZE);
            }
        }
    }
}

NICK_FLATTEN inline void measureFloats(const FloatRows& rows, int count, Extremes& extremes)
{
    double darkest[FLOAT_ROWS], variance[FLOAT_ROWS];
    Doubles least{}, most{};
    walkFloats(rows, [&, last = rows.width - 1](int row, std::ptrdiff_t x, const Doubles& p,
                                                const WindowSums<Doubles>& window) {
        least = x == 0 ? p : smaller(least, p);
        most = larger(x == 0 ? 0.0 : most, window.spread * window.inverse_n2);
        if (x == last)
        {
            store(darkest + row, least);
            store(variance + row, most);
        }
    });
    for (int row = 0; row < count; row++)
    {
        extremes.darkest = darkest[row] < extremes.darkest ? darkest[row] : extremes.darkest;
        extremes.variance = variance[row] > extremes.variance ? variance[row] : extremes.variance;
    }
}

template <class Rule>
NICK_FLATTEN void decideFloats(const FloatRows& rows, const RuleConstants<double>& given, uchar* dst)
{
    const RuleConstants<Doubles> constants{given.k, given.signed_k2, given.darkest, given.inverse_range2};
    const std::ptrdiff_t width = rows.width;
    uchar* const bits = dst + FLOAT_ROWS * width;
    walkFloats(rows, [&](int row, std::ptrdiff_t x, const Doubles& /*p*/, const WindowSums<Doubles>& window) {
        bits[x] = static_cast<uchar>((row == 0 ? 0 : bits[x]) | static_cast<unsigned>(Rule::is_paper(window, constants))
                                                                    << row);
    });
    for (int row = 0; row < FLOAT_ROWS; row++, dst += width)
    {
        const auto bit = static_cast<uchar>(1 << row);
        for (std::ptrdiff_t x = 0; x < width; x++)
            dst[x] = static_cast<uchar>(bits[x] & bit) != 0 ? 255 : 0;
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
