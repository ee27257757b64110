// SPDX-License-Identifier: Apache-2.0
#include "flatten/patches.hpp"

#include <vector>

#include "flatten/rules.hpp"
#include "support/images/blobs.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

/// For each cell, the smaller of two maxima: that of the cells above it and that of the cells below it.
Mat1b enclosingColumns(const Mat1b& grid)
{
    Mat1b result = grid.clone(), below = grid.row(grid.rows - 1).clone();
    const auto greater = [](uchar a, uchar b) { return std::max(a, b); };
    for (int y = 1; y < grid.rows; y++)
        std::transform(grid[y], grid[y] + grid.cols, result[y - 1], result[y], greater);
    for (int y = grid.rows - 1; y >= 0; y--)
    {
        std::transform(grid[y], grid[y] + grid.cols, below[0], below[0], greater);
        std::transform(result[y], result[y] + grid.cols, below[0], result[y],
                       [](uchar a, uchar b) { return std::min(a, b); });
    }
    return result;
}

/// For each cell, the smallest of the maxima to its left, to its right, above it and below it. It fills basins.
Mat1b enclosed(const Mat1b& grid)
{
    const Mat1b across = enclosingColumns(grid.t()).t();
    return cv::min(enclosingColumns(grid), across);
}

/// The mean and the deviation of some values, in parts of the ink's contrast.
struct RunningStats
{
    double count = 0, sum = 0, squares = 0;

    void add(double value)
    {
        count++;
        sum += value;
        squares += value * value;
    }

    double mean() const { return sum / std::max(count, 1.0); }
    double deviation() const { return std::sqrt(std::max(squares / std::max(count, 1.0) - mean() * mean(), 0.0)); }
};

/// The paper around a patch is of one grey if it deviates by less than this share of the ink's contrast.
constexpr double SAME_PAPER = 0.08;
/// A patch is even if its contrast deviates by less than this share of its mean. More would take stains for tints.
constexpr double EVEN = 0.17;

/// Counts of a patch's cells.
struct Patch
{
    Rect box;
    int cells = 0, taken = 0;
    int written = 0; ///< with darker marks in them
    RunningStats contrast;
    int contour = 0;
    int sharp = 0;       ///< on the contour, where the paper is back at once, unlike at a stain
    RunningStats beside; ///< the paper next to the contour
    int inner = 0, writtenInner = 0;
    int rough = 0; ///< inner cells where the background itself varies

    /// Whether this share of the contour is sharp, with the same paper all round. A dark margin inside a frame has the
    /// frame on one side.
    bool standsOnPaper(double share) const
    {
        return taken == 0 && sharp >= share * contour && beside.deviation() < SAME_PAPER;
    }

    /// Whether text stands on it: all over, or a word in a large box.
    bool hasText() const { return 4 * written > cells || writtenInner >= std::max(8, inner / 200); }

    bool isEven() const { return contrast.deviation() < EVEN * contrast.mean(); }
};

class Patches
{
public:
    /// Finds the patches that lie `share` of the ink's contrast below the paper around them.
    Patches(const Sheet& sheet, double share, const Mat1b& taken)
        : outside_(sheet.around - sheet.paper <= std::max(share * sheet.inkContrast, MIN_CONTRAST)), blobs_(outside_),
          patches_(blobs_.count())
    {
        if (!patches_.empty())
            count(sheet, taken);
    }

    /// The cells of the patches that `wanted` holds for.
    template <class Wanted>
    Mat1b where(const Wanted& wanted) const
    {
        Mat1b mask = Mat1b::zeros(outside_.size());
        blobs_.paint(mask, [&](int blob) { return wanted(patches_[blob]); });
        return mask;
    }

private:
    static constexpr double MIN_CONTRAST = 8; ///< in grey levels

    void count(const Sheet& sheet, const Mat1b& taken)
    {
        // As shares of the ink's contrast: the least contrast of a mark that is text, and the least change in the
        // background that is more than noise.
        constexpr double WRITTEN = 0.27, ROUGH = 0.025;
        // A sharp contour has this much of the ink's gradient, and this much of the paper is back two cells from it.
        constexpr double SHARP = 0.4, RECOVERED = 0.8;

        const Mat1b contour = dilated(outside_, 3), nearContour = dilated(contour, 3),
                    paperNearby = dilated(sheet.paper, 5);
        const Mat1b maxGradient = dilated(sheet.maxGradient, 3), written = sheet.marks > WRITTEN * sheet.inkContrast;
        const Mat1b rough =
            dilated(sheet.greys.background, 3) - eroded(sheet.greys.background, 3) > ROUGH * sheet.inkContrast;
        blobs_.forEachRun([&](int y, Range columns, int blob) {
            Patch& patch = patches_[blob];
            patch.box |= Rect(columns.start, y, columns.size(), 1);
            patch.cells += columns.size();
            for (int x = columns.start; x < columns.end; x++)
            {
                const int contrast = sheet.around(y, x) - sheet.paper(y, x);
                patch.contrast.add(contrast / sheet.inkContrast);
                patch.written += written(y, x) & 1;
                patch.taken += taken(y, x) & 1;
                if (contour(y, x) != 0)
                {
                    patch.contour++;
                    patch.beside.add(paperNearby(y, x) / sheet.inkContrast);
                    if (paperNearby(y, x) - sheet.paper(y, x) >= RECOVERED * contrast &&
                        rules::decode_gradient(maxGradient(y, x)) >= SHARP * sheet.inkGradient * contrast)
                        patch.sharp++;
                }
                else if (nearContour(y, x) == 0)
                {
                    patch.inner++;
                    patch.writtenInner += written(y, x) & 1;
                    patch.rough += rough(y, x) & 1;
                }
            }
        });
    }

    Mat1b outside_;
    Blobs blobs_;
    std::vector<Patch> patches_;
};

} // namespace

Sheet sheetOf(const Greys& greys, const Mat1b& marks, const Mat1b& maxGradient, double inkContrast, const Scale& scale)
{
    // The closing must bridge the blots where strokes meet, and still follow small stains.
    constexpr double CLOSING_PER_STROKE = 4.0;
    const Mat1b text = marks >= inkContrast / 2;
    Sheet sheet;
    sheet.greys = greys;
    sheet.marks = marks;
    sheet.maxGradient = maxGradient;
    sheet.inkContrast = inkContrast;
    sheet.inkGradient = rules::decode_gradient(percentile(maxGradient, 0.5, text)) / inkContrast;
    sheet.closingSide = std::max(cvRound(CLOSING_PER_STROKE * scale.strokeWidth / scale.cell) | 1, 3);
    sheet.paper = closed(greys.maxGrey, sheet.closingSide);
    sheet.paperGrey = countNonZero(text) > 0 ? percentile(eroded(sheet.paper, 5), 0.95, text) : 255;
    sheet.around = cv::min(enclosed(sheet.paper), sheet.paperGrey);
    return sheet;
}

Mat1b findPictures(const Sheet& sheet)
{
    // Even a photograph's sky lies this share of the ink's contrast below the paper, and its tones deviate as much.
    constexpr double TONE = 0.1;
    // Of a smaller patch, the cells cannot tell whether it is a stain.
    constexpr int MIN_CELLS = 250;
    // The shares of its contour that must be sharp, of its inside that must be rough, and of its cells that may hold
    // text.
    constexpr double MIN_SHARP = 0.7, MIN_ROUGH = 0.3, MAX_WRITTEN = 0.3;
    const Mat1b none = Mat1b::zeros(sheet.paper.size());
    Mat1b pictures = Patches(sheet, TONE, none).where([](const Patch& patch) {
        // The background of a tint is even, and a stain has text all over it.
        return patch.inner >= MIN_CELLS && 2 * patch.cells >= patch.box.area() && patch.standsOnPaper(MIN_SHARP) &&
               patch.contrast.deviation() >= TONE && patch.rough >= MIN_ROUGH * patch.inner &&
               patch.written <= MAX_WRITTEN * patch.cells;
    });
    if (countNonZero(pictures) == 0)
        return pictures;
    // A picture's highlights are as light as the paper, but no text stands in them.
    pictures = dilated(pictures, 3);
    return pictures | (enclosed(pictures) & (dilated(sheet.marks & ~dilated(pictures, 5), 9) < sheet.inkContrast / 2));
}

Fills findFills(const Sheet& sheet, const Mat1b& taken)
{
    // Patches are found at these two shares of the ink's contrast. Black letters on a tint stand apart from it only at
    // the higher one.
    constexpr double DEEP = 0.5, PALE = 0.2;
    // The share of its contour that must be sharp. Lower ones would fill more worn letters, and more stains.
    constexpr double SHARP_IF_DEEP = 0.85, SHARP_IF_PALE = 0.95, SHARP_IF_TINT = 0.9;
    const Patches deep(sheet, DEEP, taken), pale(sheet, PALE, taken);
    const Mat1b deepInk =
        deep.where([](const Patch& patch) { return patch.standsOnPaper(SHARP_IF_DEEP) && !patch.hasText(); });
    // A pale patch is a letter only if it is slender, unlike the empty field of a form.
    const Mat1b paleInk = pale.where([](const Patch& patch) {
        return patch.standsOnPaper(SHARP_IF_PALE) && !patch.hasText() && patch.isEven() && patch.cells >= 4 &&
               2 * patch.inner <= patch.contour;
    });
    return {deepInk | paleInk, pale.where([](const Patch& patch) {
                return patch.standsOnPaper(SHARP_IF_TINT) && patch.hasText() && patch.isEven();
            })};
}

} // namespace cv::nick
