// SPDX-License-Identifier: Apache-2.0
#include "flatten/ink.hpp"

#include <cmath>

#include "flatten/rules.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

using Counts = std::array<int, 256>;

/// The side, in cells, of the neighbourhood of a stroke: about a line of text each way.
constexpr int NEARBY = 11;
/// A cell holds text if its gradient exceeds this share of the page's typical one.
constexpr double TEXT_GRADIENT = 0.76;

/// The steepest gradient of each cell's marks, encoded, and their contrast.
struct Marks
{
    Mat1b gradient, contrast;
};

int codeOf(double gradient)
{
    return rules::encode_gradient(cvRound(gradient));
}

Mat1b withGradientOver(const Mat1b& gradients, double gradient)
{
    return gradients >= std::max(codeOf(gradient), 1);
}

Marks marksOf(const InkCells& ink, const Cells& cells)
{
    const Size size = cells.maxGradient.size();
    Marks marks{Mat1b(size), Mat1b(size)};
    // A step in the paper has a gradient, but no contrast.
    const Mat1b maxGradient =
        cells.maxGradient & (Mat1b(ink.contrast + ink.contrast) >= Mat1b(cells.maxGrey - cells.minGrey));
    const auto inFullLight = [](int value, uchar light) {
        const int scaled = 255 * value + light / 2;
        return static_cast<int>(static_cast<float>(scaled) / static_cast<float>(light)); // which vectorises
    };
    for (int y = 0; y < size.height; y++)
    {
        std::transform(
            maxGradient[y], maxGradient[y] + size.width, ink.light[y], marks.gradient[y], [&](uchar code, uchar light) {
                return static_cast<uchar>(rules::encode_gradient(inFullLight(rules::decode_gradient(code), light)));
            });
        std::transform(ink.contrast[y], ink.contrast[y] + size.width, ink.light[y], marks.contrast[y],
                       [&](uchar contrast, uchar light) {
                           return static_cast<uchar>(std::min(inFullLight(contrast, light), 255));
                       });
    }
    // The edge of the sheet or of a frame may run along the border, unless the image is a small crop.
    constexpr int SMALL_CROP = 8;
    if (std::min(size.width, size.height) > SMALL_CROP)
        rectangle(marks.gradient, Rect(Point(), size), 0);
    return marks;
}

/// The mean gradient of the cells with ink. It does not depend on how much empty paper there is.
double typicalGradient(const Counts& counts)
{
    // Far fewer cells than this count for little, because a few specks are not text.
    constexpr double FEW_CELLS = 20;
    // Gradients below this share of the most prominent one are the paper's grain.
    constexpr double GRAIN = 0.2;

    // Steep cells count by the cube of their gradient, so that a little ink outweighs much grain.
    double prominent = 0, bestWeight = 0, steeper = 0;
    for (int code = 255; code > 0; code--)
    {
        steeper += counts[code];
        const double weight = steeper * steeper / (steeper + FEW_CELLS) * std::pow(rules::decode_gradient(code), 3);
        if (weight > bestWeight)
        {
            bestWeight = weight;
            prominent = rules::decode_gradient(code);
        }
    }
    double sum = 0, total = 0;
    for (int code = 0; code < 256; code++)
    {
        const double weight = counts[code] * std::max(rules::decode_gradient(code) - GRAIN * prominent, 0.0);
        sum += weight * rules::decode_gradient(code);
        total += weight;
    }
    return total > 0 ? sum / total : 0;
}

void measureNoise(const Mat1b& gradients, const Mat1b& light, const Mat1b& amongText, Ink& ink)
{
    // Even among dense text, a quarter of the pixels are plain paper. Gaussian noise exceeds this multiple of their
    // gradient in less than one pixel of a million.
    constexpr double NOISE_PER_QUARTILE = 8.2;
    // Rounding alone causes a gradient of MIN_NOISE. Where a quarter of the pixels are wholly flat, JPEG may have
    // smoothed the noise away and left gradients of BLOCK_STEPS between its blocks.
    constexpr double MIN_NOISE = 18, BLOCK_STEPS = 32;
    // A band of light with fewer cells takes the noise of the whole page. No band's noise lies outside these shares of
    // that.
    constexpr int MIN_CELLS = 200;
    constexpr double MIN_SHARE = 0.4, MAX_SHARE = 1.5;

    const int bands = static_cast<int>(ink.noiseByLight.size());
    Mat1i counts = Mat1i::zeros(bands, 256);
    for (int y = 0; y < gradients.rows; y++)
    {
        const uchar *gradient = gradients[y], *lights = light[y], *wanted = amongText[y];
        for (int x = 0, width = gradients.cols; x < width; x++)
            counts(lights[x] / Ink::LIGHT_BAND, gradient[x]) += wanted[x] & 1;
    }
    const auto noiseIn = [](const Mat1i& rows) {
        Counts all{};
        for (int i = 0; i < rows.rows; i++)
            std::transform(all.begin(), all.end(), rows[i], all.begin(), std::plus());
        const double quartile = quantile(all, 0.25) + 0.5;
        return quartile < 1 ? BLOCK_STEPS : std::max(NOISE_PER_QUARTILE * quartile, double{MIN_NOISE});
    };
    const double usual = noiseIn(counts);
    for (int band = 0; band < bands; band++)
    {
        const Mat1i nearbyBands = counts.rowRange(std::max(band - 1, 0), std::min(band + 2, bands));
        ink.noiseByLight[band] = sum(nearbyBands)[0] < MIN_CELLS
                                     ? usual
                                     : std::clamp(noiseIn(nearbyBands), MIN_SHARE * usual, MAX_SHARE * usual);
    }
    ink.light = countNonZero(amongText) > 0 ? percentile(light, 0.5, amongText) : mean(light)[0];
    ink.noise = usual * 255 / ink.light;
}

/** The cells of a second, paler ink. Its strokes are as crisp as the text's, and one is like the next, whereas what
shows through from the other side is soft and patchy. `sharpness` is the text's gradient for each level of its contrast.
*/
Mat1b findPaleInk(const Marks& marks, const Mat1b& apart, double sharpness, const Ink& ink)
{
    // Marks belong to the paper unless they exceed this share of the text's gradient, this multiple of the noise, and
    // this contrast in grey levels.
    constexpr double MIN_GRADIENT = 0.18;
    constexpr double ABOVE_NOISE = 1.2;
    constexpr int MIN_CONTRAST = 28;
    // Noise adds this share of its own gradient to a cell's steepest.
    constexpr double NOISE_IN_GRADIENT = 0.4;
    // Marks need this much of the text's sharpness if their gradients deviate by a tenth, and less if they are more
    // even.
    constexpr double MIN_SHARPNESS = 1.05;
    constexpr double EVENNESS_POWER = 0.25;
    // Marks are judged together in blocks of this many cells each way, each block with its eight neighbours.
    constexpr int BLOCK = 4, MIN_CELLS = 8;

    Mat1b pale = apart & (marks.contrast >= MIN_CONTRAST) &
                 withGradientOver(marks.gradient, std::max(ABOVE_NOISE * ink.noise, MIN_GRADIENT * ink.gradient));
    if (countNonZero(pale) < MIN_CELLS)
        return Mat1b::zeros(pale.size());
    // A cell may hold only the flank of a stroke.
    const Mat1b gradients = dilated(marks.gradient & apart, 3), contrasts = dilated(marks.contrast & apart, 3);
    std::vector<Point> cells;
    findNonZero(pale, cells);
    Mat4f sums(divUp(pale.rows, BLOCK), divUp(pale.cols, BLOCK), Vec4f());
    for (const Point& cell : cells)
    {
        const auto gradient = static_cast<float>(rules::decode_gradient(gradients(cell)));
        sums(cell.y / BLOCK, cell.x / BLOCK) += Vec4f(1, gradient, gradient * gradient, contrasts(cell));
    }
    boxFilter(sums, sums, -1, Size(3, 3), Point(-1, -1), false, BORDER_CONSTANT);
    for (const Point& cell : cells)
    {
        const Vec4d total = sums(cell.y / BLOCK, cell.x / BLOCK), mean = total / total[0];
        const double deviation = std::sqrt(std::max(mean[2] / (mean[1] * mean[1]) - 1, 1e-4));
        const double needed = MIN_SHARPNESS * std::pow(10 * deviation, EVENNESS_POWER) * sharpness * mean[3];
        if (total[0] < MIN_CELLS || mean[1] - NOISE_IN_GRADIENT * ink.noise < needed)
            pale(cell) = 0;
    }
    return pale;
}

} // namespace

InkCells::InkCells(Size size)
    : paper(Mat1b::zeros(size)), contrast(Mat1b::zeros(size)), solid(Mat1b::zeros(size)), light(Mat1b::ones(size))
{}

Ink measureInk(const InkCells& ink, const Cells& cells)
{
    // Paper that is this much darker than that under the text nearby is a margin.
    constexpr double MARGIN = 0.7;
    // The clutter is the gradient that this share of the cells beside the text exceed. Those cells are padded with
    // empty ones to MIN_BESIDE for each cell of text, since the few gaps in dense writing prove little.
    constexpr double CLUTTER_SHARE = 0.073;
    constexpr double MIN_BESIDE = 0.3;
    // Sobel's operator gives an ideal step this gradient for each grey level of its contrast, and no edge is steeper.
    constexpr double MAX_GRADIENT_PER_CONTRAST = 4;
    // In grey levels. A lower floor would amplify the noise of a page without ink.
    constexpr double MIN_CONTRAST = 8;
    // The text's contrast is measured in the cells between these shares of the typical gradient.
    constexpr double TYPICAL_FROM = 0.85, TYPICAL_TO = 1.2;

    const Marks marks = marksOf(ink, cells);
    Ink page{};
    page.gradient = typicalGradient(histogramOf(marks.gradient));
    const Mat1b text = withGradientOver(marks.gradient, TEXT_GRADIENT * page.gradient), apart = ~dilated(text, 3);
    // Only the paper between and beside the lines counts, so margins and frames change nothing.
    const Mat1b paperOfText = dilated(ink.paper & text, NEARBY);
    const Mat1b amongText = (paperOfText > 0) & (ink.paper >= paperOfText * MARGIN);
    measureNoise(cells.centreGradient, ink.light, amongText, page);

    page.gradient = std::max(page.gradient, page.noise);
    const Mat1b typical = withGradientOver(marks.gradient, TYPICAL_FROM * page.gradient) &
                          ~withGradientOver(marks.gradient, TYPICAL_TO * page.gradient);
    page.contrast = std::max(
        {quantile(histogramOf(marks.contrast, typical), 0.5), page.gradient / MAX_GRADIENT_PER_CONTRAST, MIN_CONTRAST});
    Counts beside = histogramOf(marks.gradient, amongText & apart);
    beside[0] +=
        std::max(cvRound(MIN_BESIDE * countNonZero(text)) - std::accumulate(beside.begin(), beside.end(), 0), 0);
    page.clutter = rules::decode_gradient(cvRound(quantile(beside, 1 - CLUTTER_SHARE))) / page.gradient;

    Scalar contrast, deviation;
    meanStdDev(dilated(marks.contrast, 3), contrast, deviation, text);
    page.unevenness = deviation[0] / std::max(contrast[0], 1.0);
    const double sharpness =
        rules::decode_gradient(cvRound(mean(dilated(marks.gradient, 3), text)[0])) / std::max(contrast[0], 1.0);
    const Mat1b pale = findPaleInk(marks, apart, sharpness, page);
    page.paleGradients = marks.gradient & pale;
    page.contrasts = marks.contrast & (pale | text);
    return page;
}

} // namespace cv::nick
