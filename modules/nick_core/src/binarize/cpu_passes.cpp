// SPDX-License-Identifier: Apache-2.0
#include "binarize/cpu_passes.hpp"

#include "binarize/stripe.hpp"
#include "flatten/grey.hpp"
#include "simd/stripes.hpp"
#include "support/images/depth.hpp"

namespace cv::nick {
namespace {

using namespace model;

#define RULE inline
#include "opencl/ink_rules.cl"
#undef RULE

Mat1b greyOf(InputArray src)
{
    const Mat page = src.depth() == CV_8U ? src.getMat() : toEightBitPicture(src);
    return page.channels() == 1 ? Mat1b(page) : greyWithColour(page, COLOUR_PITCH);
}

/// Each stripe has memory of its own, and first computes about two rows of cells more than it needs.
int stripesFor(Size cells)
{
    constexpr int MIN_LINES = 6, MIN_CELLS = 128, LINES_FOR_ANOTHER = 64, MAX_PER_THREAD = 4;
    const int threads = std::max(getNumThreads(), 1);
    const int wanted =
        threads * std::clamp(cells.height / threads / LINES_FOR_ANOTHER, 1, threads == 1 ? 1 : MAX_PER_THREAD);
    return static_cast<int>(
        std::clamp<size_t>(std::min<size_t>(cells.height / MIN_LINES, areaOf(cells) / MIN_CELLS), 1, wanted));
}

/// The rows of cells of one of `count` stripes that take about the same time.
Range linesOf(const Regions& regions, int stripe, int count)
{
    // A cell that may hold ink takes this many times as long as one of plain paper.
    constexpr int BUSY = 20;
    const auto costOf = [&](int line) {
        const Window* const windows = regions.windows + areaOf({regions.size.width, line});
        int64 cost = regions.size.width;
        for (int x = 0; x < regions.size.width; x += std::abs(windows[x].run))
            cost += BUSY * std::max<int>(windows[x].run, 0);
        return cost;
    };
    int64 total = 0, before = 0;
    for (int line = 0; line < regions.size.height; line++)
        total += costOf(line);
    Range lines(0, 0);
    for (; before * count < total * (stripe + 1); before += costOf(lines.end++))
        lines.start += before * count < total * stripe ? 1 : 0;
    return lines;
}

template <size_t Count>
std::array<const uchar*, Count> rowsFrom(const Mat1b& page, int top)
{
    std::array<const uchar*, Count> rows{};
    for (size_t i = 0; i < Count; i++)
        rows[i] = page[top + std::min(static_cast<int>(i), page.rows - 1 - top)];
    return rows;
}

} // namespace

CpuPasses::CpuPasses(InputArray page, CpuBuffers& buffers)
    : buffers_(buffers), page_(greyOf(page)), reduced_(page_), stripes_(stripesFor(squaresIn(page_.size(), CELL)))
{
    // The next frame may need another reduction. Memory that is never touched costs nothing.
    buffers.reduced.hold(areaOf(squaresIn(page_.size(), 2)));
    buffers.scores.hold(areaOf(squaresIn(page_.size(), 2)));
    buffers.stripes.hold(stripes_ * Stripe::memoryFor(squaresIn(page_.size(), CELL)));
}

void CpuPasses::reduce(int reduction)
{
    reduction_ = reduction;
    const Size size = squaresIn(page_.size(), reduction);
    reduced_ = Mat1b(size.height, size.width, buffers_.reduced.data());
    forEachStripe(Size(page_.cols, size.height), 0, [&](Range rows) {
        for (int y = rows.start; y < rows.end; y++)
            inkRowOperations().reduce(rowsFrom<MAX_REDUCTION>(page_, y * reduction).data(), reduction, page_.cols,
                                      reduced_[y]);
    });
}

CellGrid CpuPasses::measure(Buffer<Cell>& cells) const
{
    const Size size = squaresIn(reduced_.size(), CELL);
    Cell* const first = cells.hold(areaOf(size));
    forEachStripe(reduced_.size(), 0, [&](Range rows) {
        for (int y = divUp(rows.start, CELL); y <= (rows.end - 1) / CELL; y++)
            inkRowOperations().measure(rowsFrom<CELL + 1>(reduced_, y * CELL).data(), reduced_.cols,
                                       first + areaOf({size.width, y}));
    });
    return {first, size};
}

void CpuPasses::findInk(const Regions& regions, OutputArray dst) const
{
    const InkRowOperations& run = inkRowOperations();
    Mat1b binary = dst.getMat();
    const Mat1b scores = reduction_ == 1 ? binary : Mat1b(reduced_.rows, reduced_.cols, buffers_.scores.data());
    const int count = std::min(stripes_, stripesFor(regions.size));
    forEachPart(count, [&](Range parts) {
        const Range lines(linesOf(regions, parts.start, count).start, linesOf(regions, parts.end - 1, count).end);
        Stripe stripe(reduced_, regions, buffers_.stripes.data() + parts.start * Stripe::memoryFor(regions.size));
        for (int y = lines.start * (CELL / BLOCK); y < lines.end * (CELL / BLOCK) && y <= (scores.rows - 1) / BLOCK;
             y++)
        {
            stripe.score(y, scores);
            for (int row = BLOCK * y; reduction_ == 1 && row / BLOCK == y && row < binary.rows; row++)
                run.finish(page_[row], regions.look, row, binary[row], binary.cols);
        }
    });
    if (reduction_ == 1)
        return;
    forEachStripe(binary.size(), 0, [&](Range rows) {
        for (int y = rows.start; y < rows.end; y++)
        {
            const int own = y / reduction_, offset = offset_in(y, reduction_);
            run.enlarge(scores[own], scores[std::clamp(offset < 0 ? own - 1 : own + 1, 0, scores.rows - 1)], offset,
                        reduction_, binary[y], binary.cols);
            run.finish(page_[y], regions.look, y, binary[y], binary.cols);
        }
    });
}

void CpuPasses::copy(int flip, OutputArray dst) const
{
    Mat1b binary = dst.getMat();
    for (int y = 0; y < page_.rows; y++)
        std::transform(page_[y], page_[y] + page_.cols, binary[y],
                       [=](uchar grey) { return static_cast<uchar>(grey ^ flip); });
}

} // namespace cv::nick
