// SPDX-License-Identifier: Apache-2.0
#include "flatten/colour.hpp"

#include "flatten/clean.hpp"
#include "flatten/rules.hpp"
#include "simd/stripes.hpp"
#include "support/images/blobs.hpp"
#include "support/images/colours.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

/// The page in small cells.
struct Background
{
    Mat3f colours; ///< of the pixels that the grey flattening has found to be blank
    Mat1b isBlank; ///< 255 where there are such pixels, outside pictures and dark panels
};

/// Small print and thick pale strokes pass for blank in grey. They are darker than the cells right beside them, or of
/// another hue than those further off, while the shadow of a fold is neither.
Mat1b isLikeItsSurroundings(const Mat3b& colours)
{
    constexpr int BESIDE = 3, FURTHER = 17; // cells
    // How much darker than the cells beside it, and how different in hue from those further off, paper may be. Shade
    // adds the last share of the lightness to the limit on hue.
    constexpr float LIGHTNESS = 0.03F, HUE = 0.07F, IN_SHADE = 0.25F;
    Mat3b beside, further;
    morphologyEx(colours, beside, MORPH_CLOSE, Mat1b(BESIDE, BESIDE, uchar{1}));
    morphologyEx(colours, further, MORPH_CLOSE, Mat1b(FURTHER, FURTHER, uchar{1}));
    Mat1b isAlike(colours.size());
    isAlike.forEach([&](uchar& flag, const int* at) {
        const ColourDifference wide(colours(at), further(at));
        flag = static_cast<float>(colours(at)[1]) >= (1 - LIGHTNESS) * static_cast<float>(beside(at)[1]) &&
                       wide.hue < HUE - IN_SHADE * wide.lightness
                   ? 255
                   : 0;
    });
    return isAlike;
}

/// The grey that paper must exceed. On a sheet of light text, a frame or a label that is not much lighter than the
/// sheet is no paper: making it white would make the sheet as white as its text.
double darkestPaper(const Mat& grey, const PageCells& cells)
{
    constexpr double TIMES_THE_SHEET = 1.5;
    const Mat1b isLight = (cells.flags & rules::LIGHT_TEXT) != 0;
    if (countNonZero(isLight) <= countNonZero(cells.flags & rules::DARK_TEXT))
        return -1;
    Mat1b small;
    resize(grey, small, isLight.size(), 0, 0, INTER_NEAREST);
    return TIMES_THE_SHEET * percentile(small, 0.5, isLight);
}

Background backgroundOf(const Mat3b& page, const CleanOptions& options, int cell)
{
    // A flattened grey from this level up counts as blank paper.
    constexpr int BLANK = 228;
    Mat grey;
    Mat1b flat;
    cvtColor(page, grey, COLOR_BGR2GRAY);
    const PageCells cells = clean(grey, flat, options);
    const Size size(divUp(page.cols, cell), divUp(page.rows, cell));
    Background background{Mat3f::zeros(size), Mat1b::zeros(size)};
    forEachStripe(size, 0, [&](Range rows) {
        for (int y = rows.start; y < rows.end; y++)
        {
            std::vector<Vec4i> sums(size.width);
            for (int row = y * cell; row < std::min((y + 1) * cell, page.rows); row++)
            {
                for (int x = 0; x < page.cols; x++)
                {
                    if (const Vec3b& colour = page(row, x); flat(row, x) >= BLANK)
                        sums[x / cell] += Vec4i(colour[0], colour[1], colour[2], 1);
                }
            }
            for (int x = 0; x < size.width; x++)
            {
                // A cell that is partly ink has the blurred edges of its strokes too.
                const int all = (Rect(x * cell, y * cell, cell, cell) & Rect(Point(), page.size())).area();
                const bool isBlank =
                    4 * sums[x][3] > 3 * all && !cells.at(Point(x, y) * cell, rules::PICTURE | rules::LIGHT_TEXT);
                background.colours(y, x) = Vec3f(Vec3i(sums[x].val)) / std::max(sums[x][3], 1);
                background.isBlank(y, x) = isBlank ? 255 : 0;
            }
        }
    });
    Mat lightness;
    cvtColor(background.colours, lightness, COLOR_BGR2GRAY);
    background.isBlank &= isLikeItsSurroundings(background.colours) & (lightness > darkestPaper(grey, cells));
    return background;
}

/// The colour of the lighter half of the blank cells.
Vec3f usualPaper(const Background& background)
{
    std::vector<Vec3f> colours;
    for (size_t i = 0; i < background.colours.total(); i += 1 + background.colours.total() / 4000)
    {
        if (background.isBlank[0][i] != 0)
            colours.push_back(background.colours[0][i]);
    }
    sortBy(colours, [](const Vec3f& colour) { return -colour[0] - colour[1] - colour[2]; });
    colours.resize((colours.size() + 1) / 2);
    return medianColour(colours);
}

/// 255 for bare paper. Its hue drifts with the light, while a highlighter's or a panel's begins at an edge.
Mat1b barePaper(const Background& background)
{
    // Differences in hue, as ColourDifference measures them: that of the same paper, that of an edge, and the most that
    // the light may cause. Shade may change the hue by the last share of the lightness.
    constexpr float SAME = 0.06F, STEP = 0.035F, FURTHEST = 0.45F, IN_SHADE = 0.3F;
    const Vec3f paper = usualPaper(background);
    Mat1b isSure = Mat1b::zeros(background.colours.size()), isSmooth = isSure.clone();
    forEachStripe(isSure.size(), 0, [&](Range rows) {
        for (int y = rows.start; y < rows.end; y++)
        {
            for (int x = 0; x < isSure.cols; x++)
            {
                if (background.isBlank(y, x) == 0)
                    continue;
                const ColourDifference difference(background.colours(y, x), paper);
                const auto isEdge = [&](Point other) {
                    return other.x < isSure.cols && other.y < isSure.rows && background.isBlank(other) != 0 &&
                           ColourDifference(background.colours(other), background.colours(y, x)).hue > STEP;
                };
                isSure(y, x) =
                    difference.hue < SAME + IN_SHADE * std::min(std::abs(difference.lightness), 1.F) ? 255 : 0;
                isSmooth(y, x) = difference.hue < FURTHEST && !isEdge({x + 2, y}) && !isEdge({x, y + 2}) ? 255 : 0;
            }
        }
    });
    const Blobs patches(~isSmooth);
    std::vector<int> votes(patches.count());
    patches.forEachRun([&](int y, Range columns, int patch) {
        votes[patch] += 5 * countNonZero(isSure.row(y).colRange(columns)) - columns.size();
    });
    patches.paint(isSure, [&](int patch) { return votes[patch] > 0; });
    return isSure;
}

} // namespace

Mat3b flattenInColour(const Mat3b& page, const CleanOptions& options)
{
    constexpr int CELLS = 500;    // along the longer side
    constexpr float WHITE = 264;  // what the paper is raised to, so that its grain is clipped
    constexpr float DARKEST = 24; // keeps the division from amplifying noise
    const int cell = std::max(divUp(std::max(page.cols, page.rows), CELLS), 2);
    const Background background = backgroundOf(page, options, cell);
    const Mat1b isPaper = barePaper(background);
    Mat paper;
    cvtColor(background.colours, paper, COLOR_BGR2BGRA);
    cvtColor(pushPull(paper.setTo(0, ~isPaper)), paper, COLOR_BGRA2BGR);
    const Mat3f gains = WHITE / max(paper.reshape(1), DARKEST);

    Mat3b result(page.size());
    forEachStripe(page.size(), 0, [&](Range rows) {
        Mat3f narrow, wide;
        for (int y = rows.start; y < rows.end; y++)
        {
            const double place = std::max((y + 0.5) / cell - 0.5, 0.0), lower = place - std::floor(place);
            addWeighted(gains.row(cvFloor(place)), 1 - lower, gains.row(std::min(cvFloor(place) + 1, gains.rows - 1)),
                        lower, 0, narrow);
            resize(narrow, wide, Size(gains.cols * cell, 1));
            multiply(page.row(y), wide.colRange(0, page.cols), result.row(y), 1, CV_8U);
        }
    });
    return result;
}

} // namespace cv::nick
