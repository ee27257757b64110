// SPDX-License-Identifier: Apache-2.0
#include "document/ink.hpp"

#include <cmath>

#include "document/grids.hpp"
#include "document/rules.hpp"

namespace cv::nick {
namespace {

using Counts = std::array<int, 256>;

/// The side, in cells, of the neighbourhood of a stroke: about a line of text each way.
constexpr int NEARBY = 11;
/// A cell holds text if its gradient exceeds this share of the page's typical one.
constexpr double TEXT_SLOPE = 0.76;

/// The steepest slope of each cell's marks, encoded, and their depth.
struct Marks
{
    Mat1b slope, depth;
};

int codeOf(double slope)
{
    return rules::encode_slope(cvRound(slope));
}

Mat1b steeperThan(const Mat1b& slopes, double slope)
{
    return slopes >= std::max(codeOf(slope), 1);
}

Marks marksOf(const InkCells& ink, const Cells& cells)
{
    const Size size = cells.steepest.size();
    Marks marks{Mat1b(size), Mat1b(size)};
    // A step in the paper has a slope, but no depth.
    const Mat1b steepest = cells.steepest & (Mat1b(ink.depth + ink.depth) >= Mat1b(cells.lightest - cells.darkest));
    const auto inFullLight = [](int value, uchar light) {
        const int scaled = 255 * value + light / 2;
        return static_cast<int>(static_cast<float>(scaled) / static_cast<float>(light)); // which vectorises
    };
    for (int y = 0; y < size.height; y++)
    {
        std::transform(
            steepest[y], steepest[y] + size.width, ink.light[y], marks.slope[y], [&](uchar code, uchar light) {
                return static_cast<uchar>(rules::encode_slope(inFullLight(rules::decode_slope(code), light)));
            });
        std::transform(
            ink.depth[y], ink.depth[y] + size.width, ink.light[y], marks.depth[y],
            [&](uchar depth, uchar light) { return static_cast<uchar>(std::min(inFullLight(depth, light), 255)); });
    }
    // The edge of the leaf or of a frame may run along the border, unless the image is a small crop.
    constexpr int SMALL_CROP = 8;
    if (std::min(size.width, size.height) > SMALL_CROP)
        rectangle(marks.slope, Rect(Point(), size), 0);
    return marks;
}

/// The mean slope of the cells with ink. It does not depend on how much empty paper there is.
double typicalSlope(const Counts& counts)
{
    // Far fewer cells than this count for little, because a few specks are not text.
    constexpr double FEW_CELLS = 20;
    // Gradients below this share of the most prominent one are the paper's grain.
    constexpr double GRAIN = 0.2;

    // Steep cells count by the cube of their slope, so that a little ink outweighs much grain.
    double prominent = 0, bestWeight = 0, steeper = 0;
    for (int code = 255; code > 0; code--)
    {
        steeper += counts[code];
        const double weight = steeper * steeper / (steeper + FEW_CELLS) * std::pow(rules::decode_slope(code), 3);
        if (weight > bestWeight)
        {
            bestWeight = weight;
            prominent = rules::decode_slope(code);
        }
    }
    double sum = 0, total = 0;
    for (int code = 0; code < 256; code++)
    {
        const double weight = counts[code] * std::max(rules::decode_slope(code) - GRAIN * prominent, 0.0);
        sum += weight * rules::decode_slope(code);
        total += weight;
    }
    return total > 0 ? sum / total : 0;
}

void measureNoise(const Mat1b& slopes, const Mat1b& light, const Mat1b& amongText, Ink& ink)
{
    // Even among dense text, a quarter of the pixels are plain paper. Gaussian noise exceeds this multiple of their
    // slope in less than one pixel of a million.
    constexpr double NOISE_PER_QUARTILE = 8.2;
    // Rounding alone causes a gradient of LEAST_NOISE. Where a quarter of the pixels are wholly flat, JPEG may have
    // smoothed the noise away and left gradients of BLOCK_STEPS between its blocks.
    constexpr double LEAST_NOISE = 18, BLOCK_STEPS = 32;
    // A band of light with fewer cells takes the noise of the whole page. No band's noise lies outside these shares of
    // that.
    constexpr int LEAST_CELLS = 200;
    constexpr double LEAST_SHARE = 0.4, MOST_SHARE = 1.5;

    const int bands = static_cast<int>(ink.noiseByLight.size());
    Mat1i counts = Mat1i::zeros(bands, 256);
    for (int y = 0; y < slopes.rows; y++)
    {
        const uchar *slope = slopes[y], *lights = light[y], *wanted = amongText[y];
        for (int x = 0, width = slopes.cols; x < width; x++)
            counts(lights[x] / Ink::LIGHT_BAND, slope[x]) += wanted[x] & 1;
    }
    const auto noiseIn = [](const Mat1i& rows) {
        Counts all{};
        for (int i = 0; i < rows.rows; i++)
            std::transform(all.begin(), all.end(), rows[i], all.begin(), std::plus());
        const double quartile = quantile(all, 0.25) + 0.5;
        return quartile < 1 ? BLOCK_STEPS : std::max(NOISE_PER_QUARTILE * quartile, double{LEAST_NOISE});
    };
    const double usual = noiseIn(counts);
    for (int band = 0; band < bands; band++)
    {
        const Mat1i nearbyBands = counts.rowRange(std::max(band - 1, 0), std::min(band + 2, bands));
        ink.noiseByLight[band] = sum(nearbyBands)[0] < LEAST_CELLS
                                     ? usual
                                     : std::clamp(noiseIn(nearbyBands), LEAST_SHARE * usual, MOST_SHARE * usual);
    }
    ink.light = countNonZero(amongText) > 0 ? percentile(light, 0.5, amongText) : mean(light)[0];
    ink.noise = usual * 255 / ink.light;
}

/** The cells of a second, paler ink. Its strokes are as crisp as the text's, and one is like the next, whereas what
shows through from the other side is soft and patchy. `crispness` is the text's slope for each level of its depth. */
Mat1b findPaleInk(const Marks& marks, const Mat1b& apart, double crispness, const Ink& ink)
{
    // Marks belong to the paper unless they exceed this share of the text's gradient, this multiple of the noise, and
    // this contrast in grey levels.
    constexpr double LEAST_SLOPE = 0.18;
    constexpr double ABOVE_NOISE = 1.2;
    constexpr int LEAST_DEPTH = 28;
    // Noise adds this share of its own slope to a cell's steepest.
    constexpr double NOISE_IN_SLOPE = 0.4;
    // Marks need this much of the text's crispness if their slopes deviate by a tenth, and less if they are more even.
    constexpr double LEAST_CRISPNESS = 1.05;
    constexpr double EVENNESS_POWER = 0.25;
    // Marks are judged together in blocks of this many cells each way, each block with its eight neighbours.
    constexpr int BLOCK = 4, LEAST_CELLS = 8;

    Mat1b pale = apart & (marks.depth >= LEAST_DEPTH) &
                 steeperThan(marks.slope, std::max(ABOVE_NOISE * ink.noise, LEAST_SLOPE * ink.slope));
    if (countNonZero(pale) < LEAST_CELLS)
        return Mat1b::zeros(pale.size());
    // A cell may hold only the flank of a stroke.
    const Mat1b slopes = dilated(marks.slope & apart, 3), depths = dilated(marks.depth & apart, 3);
    std::vector<Point> cells;
    findNonZero(pale, cells);
    Mat4f sums(divUp(pale.rows, BLOCK), divUp(pale.cols, BLOCK), Vec4f());
    for (const Point& cell : cells)
    {
        const auto slope = static_cast<float>(rules::decode_slope(slopes(cell)));
        sums(cell.y / BLOCK, cell.x / BLOCK) += Vec4f(1, slope, slope * slope, depths(cell));
    }
    boxFilter(sums, sums, -1, Size(3, 3), Point(-1, -1), false, BORDER_CONSTANT);
    for (const Point& cell : cells)
    {
        const Vec4d total = sums(cell.y / BLOCK, cell.x / BLOCK), mean = total / total[0];
        const double deviation = std::sqrt(std::max(mean[2] / (mean[1] * mean[1]) - 1, 1e-4));
        const double needed = LEAST_CRISPNESS * std::pow(10 * deviation, EVENNESS_POWER) * crispness * mean[3];
        if (total[0] < LEAST_CELLS || mean[1] - NOISE_IN_SLOPE * ink.noise < needed)
            pale(cell) = 0;
    }
    return pale;
}

} // namespace

InkCells::InkCells(Size size)
    : paper(Mat1b::zeros(size)), depth(Mat1b::zeros(size)), solid(Mat1b::zeros(size)), light(Mat1b::ones(size))
{}

Ink measureInk(const InkCells& ink, const Cells& cells)
{
    // Paper that is this much darker than that under the text nearby is a margin.
    constexpr double MARGIN = 0.7;
    // The clutter is the gradient that this share of the cells beside the text exceed. Those cells are padded with
    // empty ones to LEAST_BESIDE for each cell of text, since the few gaps in dense writing prove little.
    constexpr double CLUTTER_SHARE = 0.073;
    constexpr double LEAST_BESIDE = 0.3;
    // Sobel's operator gives an ideal step this gradient for each grey level of its contrast, and no edge is steeper.
    constexpr double STEEPEST = 4;
    constexpr double LEAST_DEPTH = 8;

    const Marks marks = marksOf(ink, cells);
    Ink page{};
    page.slope = typicalSlope(histogramOf(marks.slope));
    const Mat1b text = steeperThan(marks.slope, TEXT_SLOPE * page.slope), apart = ~dilated(text, 3);
    // Only the paper between and beside the lines counts, so margins and frames change nothing.
    const Mat1b paperOfText = dilated(ink.paper & text, NEARBY);
    const Mat1b amongText = (paperOfText > 0) & (ink.paper >= paperOfText * MARGIN);
    measureNoise(cells.middleSlope, ink.light, amongText, page);

    page.slope = std::max(page.slope, page.noise);
    const Mat1b typical = steeperThan(marks.slope, 0.85 * page.slope) & ~steeperThan(marks.slope, 1.2 * page.slope);
    page.depth = std::max({quantile(histogramOf(marks.depth, typical), 0.5), page.slope / STEEPEST, LEAST_DEPTH});
    Counts beside = histogramOf(marks.slope, amongText & apart);
    beside[0] +=
        std::max(cvRound(LEAST_BESIDE * countNonZero(text)) - std::accumulate(beside.begin(), beside.end(), 0), 0);
    page.clutter = rules::decode_slope(cvRound(quantile(beside, 1 - CLUTTER_SHARE))) / page.slope;

    Scalar depth, deviation;
    meanStdDev(dilated(marks.depth, 3), depth, deviation, text);
    page.unevenness = deviation[0] / std::max(depth[0], 1.0);
    const double crispness =
        rules::decode_slope(cvRound(mean(dilated(marks.slope, 3), text)[0])) / std::max(depth[0], 1.0);
    const Mat1b pale = findPaleInk(marks, apart, crispness, page);
    page.paleSlopes = marks.slope & pale;
    page.depths = marks.depth & (pale | text);
    return page;
}

} // namespace cv::nick
