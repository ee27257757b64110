// SPDX-License-Identifier: Apache-2.0
// The evidence phase on the CPU: rows of evidence fill a band, whose tiles then pass their messages.
#include "flatten/cpu_paper.hpp"
#include "flatten/cpu_phases.hpp"
#include "simd/stripes.hpp"

namespace cv::nick::cpu {
namespace {

using rules::TILE;
using rules::TILE_CORE;
using rules::TILE_HALO;

/// The evidence for one row of tiles. Outside the image, it is all 0.
class Band
{
public:
    explicit Band(int width) : planes_(scratchRows<uchar>(PLANES * TILE, width)) {}

    EvidenceRow at(int y, int x = 0)
    {
        return {reinterpret_cast<schar*>(planes_[y] + x), planes_[TILE + y] + x, planes_[2 * TILE + y] + x};
    }

    size_t step() const { return planes_.step; }

    void clear(int y, int from)
    {
        for (int plane = 0; plane < PLANES; plane++)
            std::memset(planes_[plane * TILE + y] + from, 0, planes_.cols + ROW_MARGIN - from);
    }

    /// Keeps the rows that the next band shares with this one.
    void moveDown()
    {
        for (int top = 0; top < planes_.rows; top += TILE)
            planes_.rowRange(top + TILE_CORE, top + TILE).copyTo(planes_.rowRange(top, top + 2 * TILE_HALO));
    }

private:
    static constexpr int PLANES = 3;
    Mat1b planes_;
};

} // namespace

Mat1b findMarks(const Mat1b& grey, const Mat1b& smooth, const Plan& plan, int cell)
{
    const PageRowOperations& run = pageRowOperations();
    const int width = grey.cols;
    Mat1b marks = withMargins<uchar>(grey.size());
    forEachStripe(Size(width * TILE_CORE, divUp(grey.rows, TILE_CORE)), 2, [&](Range bands) {
        PaperRows paper(smooth, plan, cell);
        Ring<uchar> original = ringOf(grey, 3);
        Ring<short> contrasts(grey.size(), 5, [&](int y, short* row) {
            run.contrasts(smooth[y], paper[y], paper.plan(y), plan.thresholds.gain, row, width);
        });
        Ring<short> gradients(grey.size(), 3,
                              [&](int y, short* row) { run.gradients(contrasts.around(y), row, width); });
        Band band(width);
        for (int top = bands.start * TILE_CORE, first = 0; top < bands.end * TILE_CORE; top += TILE_CORE)
        {
            for (int i = first, y = top - TILE_HALO + first; i < TILE; i++, y++)
            {
                const bool inside = y >= 0 && y < grey.rows;
                if (inside)
                {
                    const RowTriple<short> gradientsHere = gradients.around(y);
                    run.evidence(contrasts.around(y), gradientsHere, original.around(y), paper[y], paper.plan(y),
                                 plan.thresholds, band.at(i), width);
                }
                band.clear(i, inside ? width : 0);
            }
            for (int x = 0; x < width; x += TILE_CORE)
            {
                run.propagateInTile(band.at(0, x - TILE_HALO), band.step(), marks[top] + x, marks.step,
                                    std::min<int>(TILE_CORE, grey.rows - top));
            }
            // The last block of a row of odd length reaches beyond it.
            for (int y = top; y < std::min(top + TILE_CORE, grey.rows); y++)
                marks[y][width] = 0;
            band.moveDown();
            first = 2 * TILE_HALO;
        }
    });
    return marks;
}

} // namespace cv::nick::cpu
