// SPDX-License-Identifier: Apache-2.0
// The survey's passes on the CPU.
#include <numeric>

#include "flatten/cpu_phases.hpp"
#include "flatten/rules.hpp"
#include "simd/stripes.hpp"

namespace cv::nick::cpu {
namespace {

using rules::greyOf;
using rules::middleOf;

template <int Channels>
void sampleRows(const Mat& page, Range stripe, Lines& lines)
{
    const auto at = [](const uchar* row, size_t x) -> int {
        const uchar* pixel = row + x * Channels;
        if constexpr (Channels == 1)
            return *pixel;
        else
            return rules::surveyed_grey(greyOf(pixel), pixel[0], pixel[1], pixel[2]);
    };
    const int width = page.cols, across = Lines::spacing(width), down = Lines::spacing(page.rows);
    const size_t columnStep = lines.columns.step;
    for (int y = stripe.start; y < stripe.end; y++)
    {
        const uchar* here = page.ptr(y);
        if (y % down == down / 2)
        {
            const uchar *above = page.ptr(std::max(y - 1, 0)), *below = page.ptr(std::min(y + 1, page.rows - 1));
            uchar* line = lines.rows[y / down];
            for (int x = 0; x < width; x++)
                line[x] = static_cast<uchar>(rules::median_of(at(above, x), at(here, x), at(below, x)));
        }
        uchar* columns = lines.columns[0] + y;
        for (int i = 0, x = across / 2; x < width; i++, x += across)
        {
            columns[i * columnStep] = static_cast<uchar>(
                rules::median_of(at(here, std::max(x - 1, 0)), at(here, x), at(here, std::min(x + 1, width - 1))));
        }
    }
}

/// Reduces a row pairwise with `choose` until one value is left for each cell. The row must be padded to whole cells.
template <class Choose>
void pool(short* row, int cell, int count, const Choose& choose, uchar* dst, bool gradients = false)
{
    short* const spare = row + static_cast<size_t>(count) * cell;
    short *from = row, *to = spare;
    for (int left = cell / 2; left >= 1; left /= 2, std::swap(from, to))
    {
        for (size_t x = 0, end = static_cast<size_t>(count) * left; x < end; x++)
            to[x] = choose(from[2 * x], from[2 * x + 1]);
    }
    std::transform(from, from + count, dst,
                   [=](short value) { return static_cast<uchar>(gradients ? rules::encode_gradient(value) : value); });
}

} // namespace

Lines sampleLines(const Mat& page)
{
    Lines lines{Mat1b(Lines::count(page.rows), page.cols), Mat1b(Lines::count(page.cols), page.rows)};
    const auto sample = page.channels() == 1 ? sampleRows<1> : page.channels() == 3 ? sampleRows<3> : sampleRows<4>;
    forEachStripe(page.size(), 0, [&](Range stripe) { sample(page, stripe, lines); });
    return lines;
}

Mat1b reduce(const Mat1b& grey, int reduction)
{
    Mat1b reduced(divUp(grey.rows, reduction), divUp(grey.cols, reduction));
    forEachStripe(Size(grey.cols, reduced.rows), 0, [&, reduction, width = grey.cols](Range stripe) {
        const unsigned area = reduction * reduction;
        std::vector<ushort> sums(static_cast<size_t>(reduced.cols) * reduction);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            std::fill(sums.begin(), sums.end(), 0);
            for (int i = 0; i < reduction; i++)
            {
                const uchar* row = grey[std::min(y * reduction + i, grey.rows - 1)];
                std::transform(row, row + width, sums.begin(), sums.begin(), std::plus());
            }
            std::fill(sums.begin() + width, sums.end(), sums[width - 1]);
            auto sum = sums.begin();
            for (uchar *pixel = reduced[y], *end = pixel + reduced.cols; pixel != end; sum += reduction)
                *pixel++ = static_cast<uchar>(std::accumulate(sum, sum + reduction, area / 2) / area);
        }
    });
    return reduced;
}

Mat1b smooth(const Mat1b& grey, const rules::Smoothing& weights)
{
    const PageRowOperations& run = pageRowOperations();
    Mat1b smooth = withMargins<uchar>(grey.size());
    forEachStripe(grey.size(), 6, [&](Range stripe) {
        Ring<uchar> original = ringOf(grey, 3);
        Ring<uchar> clean(grey.size(), 5,
                          [&](int y, uchar* row) { run.despeckle(original.around(y), row, grey.cols); });
        Mat1s down = scratchRows<short>(1, grey.cols);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            const std::array rows{clean[y - 2], clean[y - 1], clean[y], clean[y + 1], clean[y + 2]};
            run.smoothDown(rows.data(), weights, down[0], grey.cols);
            repeatEnds(down[0], grey.cols);
            run.smoothAcross(down[0], weights, smooth[y], grey.cols);
            repeatEnds(smooth[y], grey.cols);
        }
    });
    return smooth;
}

Cells measureCells(const Mat1b& grey, const Mat1b& smooth, int cell)
{
    const int width = grey.cols, count = divUp(width, cell), lines = divUp(grey.rows, cell);
    Cells cells(Mat1b(Cells::PLANES * lines, count));
    forEachStripe(Size(width, lines), 0, [&](Range stripe) {
        Ring<uchar> original = ringOf(grey, 1);
        Mat1s scratch = scratchRows<short>(4, count * cell * 3 / 2);
        const CellColumns columns{scratch[0], scratch[1], scratch[2], scratch[3]};
        for (int line = stripe.start; line < stripe.end; line++)
        {
            for (int i = 0; i < 4; i++)
                std::fill_n(scratch[i], width, scratch[i] == columns.minGrey ? 255 : 0);
            for (int y = line * cell; y < std::min((line + 1) * cell, grey.rows); y++)
            {
                pageRowOperations().measure(original[y], rowsAround(smooth, y), columns, width);
                for (int i = 0; i < count && y == middleOf(line, cell, grey.rows); i++)
                    cells.centreGrey(line, i) = smooth(y, middleOf(i, cell, width));
            }
            for (int i = 0; i < 4; i++)
                std::fill_n(scratch[i] + width, count * cell - width, scratch(i, width - 1));
            const auto greater = [](short a, short b) { return std::max(a, b); };
            pool(
                columns.minGrey, cell, count, [](short a, short b) { return std::min(a, b); }, cells.minGrey[line]);
            pool(columns.maxGrey, cell, count, greater, cells.maxGrey[line]);
            pool(columns.maxGradient, cell, count, greater, cells.maxGradient[line], true);
            pool(columns.maxMidGrey, cell, count, greater, cells.maxMidGrey[line]);
        }
    });
    return cells;
}

} // namespace cv::nick::cpu
