// SPDX-License-Identifier: Apache-2.0
#include "document/estimates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include <opencv2/imgproc.hpp>

namespace cv::nick {
namespace {

/// Where `share` of the histogram's weight lies below, between bin centres. 0 for an empty histogram.
template <class Histogram>
double quantile(const Histogram& histogram, double share)
{
    double wanted = share * std::accumulate(histogram.begin(), histogram.end(), 0.0);
    for (size_t i = 0; i < histogram.size(); i++)
    {
        if (histogram[i] > 0 && wanted <= histogram[i])
            return static_cast<double>(i) - 0.5 + wanted / histogram[i];
        wanted -= histogram[i];
    }
    return 0;
}

/// Calls `visit(axis, index)` for each of the rows and columns.
template <class Visit>
void forEachLine(const Lines& lines, const Visit& visit)
{
    for (const Mat1b Lines::*axis : {&Lines::rows, &Lines::columns})
    {
        for (int i = 0; i < (lines.*axis).rows; i++)
            visit(axis, i);
    }
}

/// How far the grey rises from two pixels before the boundary ahead of `x` to two pixels after it.
int riseAt(const uchar* line, int length, int x)
{
    const auto at = [&](int i) { return static_cast<int>(line[std::clamp(i, 0, length - 1)]); };
    return at(x) + at(x + 1) - at(x - 1) - at(x - 2);
}

/// How much the grey goes up and down. The single step at a margin counts for nothing, and a few strokes count in full.
int swingOf(const Mat1b& stretch)
{
    constexpr int FULL_SWINGS = 4;
    const uchar* greys = stretch[0];
    int swings = -std::abs(greys[0] - greys[stretch.cols - 1]);
    for (int i = 2; i < stretch.cols; i += 2)
        swings += std::abs(greys[i] - greys[i - 2]);
    const auto [darkest, lightest] = std::minmax_element(greys, greys + stretch.cols);
    return std::clamp(swings, 0, FULL_SWINGS * (*lightest - *darkest));
}

/// How far the mean lies above the median.
double skewOf(const Mat1b& area)
{
    std::vector<uchar> greys;
    for (int y = 0; y < area.rows; y++)
        greys.insert(greys.end(), area[y], area[y] + area.cols);
    const double mean = std::accumulate(greys.begin(), greys.end(), 0) / static_cast<double>(greys.size());
    const auto middle = greys.begin() + static_cast<std::ptrdiff_t>(greys.size() / 2);
    std::nth_element(greys.begin(), middle, greys.end());
    return mean - *middle;
}

/// The slope that splits the ridges into faint and clear ones, by Otsu's method, and the mean of the clear ones.
std::pair<int, double> splitRidges(const std::array<double, 256>& counts)
{
    double count = 0, sum = 0;
    for (int code = 0; code < 256; code++)
    {
        count += counts[code];
        sum += counts[code] * rules::decode_slope(code);
    }
    std::pair<int, double> best(0, count > 0 ? sum / count : 0);
    double bestSpread = 0, below = 0, belowSum = 0;
    for (int code = 0; code < 255; code++)
    {
        below += counts[code];
        belowSum += counts[code] * rules::decode_slope(code);
        if (below == 0 || below == count)
            continue;
        const double clearMean = (sum - belowSum) / (count - below);
        const double spread = below * (count - below) * std::pow(clearMean - belowSum / below, 2);
        if (spread > bestSpread)
        {
            bestSpread = spread;
            best = {code + 1, clearMean};
        }
    }
    return best;
}

/// The mean slope and grey of a page's clear edges.
struct Edges
{
    double slope;
    double grey;
};

Edges measureEdges(const PageSamples& samples)
{
    // That of ink 12% darker than its paper. On an empty page, the clearest edges are only the paper's grain.
    constexpr double LEAST_SLOPE = 100;
    std::array<double, 256> counts{}, greys{};
    for (int y = 0; y < samples.flat.rows; y++)
    {
        for (int x = 0; x < samples.flat.cols; x++)
        {
            counts[samples.ridges(y, x)]++;
            greys[samples.ridges(y, x)] += samples.flat(y, x);
        }
    }
    counts[0] = greys[0] = 0;
    const auto [firstClear, slope] = splitRidges(counts);
    const double count = std::accumulate(counts.begin() + firstClear, counts.end(), 0.0);
    const double grey = std::accumulate(greys.begin() + firstClear, greys.end(), 0.0) / std::max(count, 1.0);
    return {std::max(slope, LEAST_SLOPE), grey};
}

/// The slope, times the light, that noise alone hardly ever reaches.
int estimateNoise(const PageSamples& samples)
{
    // Even among dense text, a quarter of the pixels are plain paper. Gaussian noise exceeds this multiple of their
    // slope in about one pixel of a million.
    constexpr double NOISE_PER_QUARTILE = 7;
    // JPEG smooths the noise away and leaves steps of up to about ten grey levels between its blocks.
    constexpr int LEAST_NOISE = 32 * 255;
    constexpr int BIN = 32;
    std::vector<int> counts(rules::decode_slope(255) * 255 / BIN + 1);
    for (int y = 0; y < samples.slopes.rows; y++)
    {
        for (int x = 0; x < samples.slopes.cols; x++)
            counts[rules::decode_slope(samples.slopes(y, x)) * samples.light(y, x) / BIN]++;
    }
    return std::max(cvRound(NOISE_PER_QUARTILE * (quantile(counts, 0.25) + 0.5) * BIN), LEAST_NOISE);
}

struct Bounds
{
    double first, second;

    double at(double share) const { return first + share * (second - first); }
};

/// From 0 for clean paper to 1 for cluttered paper, by the steepest slopes that are not near clear text.
double cautionFor(const PageSamples& samples, double clearSlope, double strokeWidth)
{
    constexpr double TEXT_SLOPE = 0.7;
    constexpr double TEXT_REACH = 1.5; // stroke widths
    constexpr double STEEPEST_SHARE = 0.05;
    constexpr Bounds CLUTTER{0.05, 0.22};

    Mat1b nearText;
    const int side = 2 * cvCeil(TEXT_REACH * strokeWidth / samples.step) + 1;
    dilate(samples.slopes >= rules::encode_slope(cvRound(TEXT_SLOPE * clearSlope)), nearText,
           Mat::ones(side, side, CV_8U));
    std::array<int, 256> counts{};
    for (int y = 0; y < nearText.rows; y++)
    {
        for (int x = 0; x < nearText.cols; x++)
            counts[samples.slopes(y, x)] += static_cast<int>(nearText(y, x) == 0);
    }
    const double clutter = rules::decode_slope(cvRound(quantile(counts, 1 - STEEPEST_SHARE))) / clearSlope;
    return std::clamp((clutter - CLUTTER.first) / (CLUTTER.second - CLUTTER.first), 0.0, 1.0);
}

} // namespace

int percentile(const Mat1b& image, double share)
{
    std::array<int, 256> counts{};
    for (int y = 0; y < image.rows; y++)
        std::for_each(image[y], image[y] + image.cols, [&](uchar p) { counts[p]++; });
    return cvRound(quantile(counts, share));
}

bool isLightOnDark(const Lines& grey)
{
    // A few letters long: short enough for the light to be even, and long enough for the ground to be the majority.
    constexpr int STRETCH = 96;
    // Along a line of bold letters, ink is the majority. So a block of neighbouring stretches, which takes in the space
    // between the lines but is misled more by shadows, has as much say as the stretches alone.
    constexpr int BLOCK = 32;
    double skew = 0;
    for (const Mat1b& lines : {grey.rows, grey.columns})
    {
        for (int y = 0; y < lines.rows; y += BLOCK)
        {
            for (int x = 0; x < lines.cols; x += STRETCH)
            {
                const Mat1b block = lines(Rect(x, y, STRETCH, BLOCK) & Rect(Point(), lines.size()));
                const double ofBlock = skewOf(block) * block.cols / STRETCH;
                for (int i = 0; i < block.rows; i++)
                    skew += (skewOf(block.row(i)) + ofBlock) * swingOf(block.row(i));
            }
        }
    }
    return skew > 0;
}

double estimateStrokeWidth(const Lines& grey, const Lines& binary)
{
    constexpr int LONGEST = 128;
    std::array<double, LONGEST + 1> weights{};
    forEachLine(grey, [&](const Mat1b Lines::*axis, int i) {
        const uchar* line = (grey.*axis)[i];
        const uchar* ink = (binary.*axis)[i];
        const int length = (grey.*axis).cols;
        for (const uchar* run = ink; (run = std::find(run, ink + length, 0)) != ink + length;)
        {
            const uchar* end = std::find(run, ink + length, 255);
            const int sharpness = std::min(-riseAt(line, length, static_cast<int>(run - ink)),
                                           riseAt(line, length, static_cast<int>(end - ink)));
            weights[std::min<std::ptrdiff_t>(end - run, LONGEST)] += sharpness > 0 ? sharpness * sharpness : 0;
            run = end;
        }
    });
    return std::max(quantile(weights, 0.5), 1.0);
}

rules::Evidence estimateEvidence(const PageSamples& samples, double strokeWidth, double moreInk)
{
    // Slopes are in parts of the page's clear edges. Of a pair, the first holds on clean paper and the second on
    // cluttered paper, where the faint ink that it gives up is mostly bleed-through.
    constexpr double WEAK_SLOPE = 0.22;
    constexpr Bounds STRONG_SLOPE{0.45, 0.92};
    constexpr Bounds PALE_SLOPE{0.2, 0.55};
    constexpr Bounds VOTES_PER_STROKE_WIDTH{0.5, 8};
    constexpr double CRISPNESS = 0.9; // of the clear edges' slope for their depth
    // Evidence is scaled so that a cut costs twice what a pixel of clear edge earns.
    constexpr double CLEAR_EDGE_EVIDENCE = CUT_COST / 2.0;
    constexpr double SOBEL_GAIN = 8;
    // Grey weighs this much across a stroke, against one edge. It may veto ink, but only nudges towards it.
    constexpr double TONE_PER_STROKE = 1.5;
    constexpr double TONE_FOR_INK = 0.15;
    constexpr double MIDTONE_SHIFT = -0.2; // of the edges' depth below the paper

    const Edges edges = measureEdges(samples);
    const double caution = cautionFor(samples, edges.slope, strokeWidth);
    const double demand = std::exp2(-moreInk);
    const double unit = 256 * CLEAR_EDGE_EVIDENCE;
    const double tone = std::max(unit * TONE_PER_STROKE / std::max(strokeWidth, 4.0), 256.0);

    rules::Evidence page{};
    page.weak = rules::encode_slope(cvRound(demand * WEAK_SLOPE * edges.slope));
    page.strong = rules::encode_slope(cvRound(demand * STRONG_SLOPE.at(caution) * edges.slope));
    page.pale = cvRound(demand * PALE_SLOPE.at(caution) * edges.slope);
    page.paper = percentile(samples.flat, 0.5);
    const double depth = std::max(page.paper - edges.grey, 4.0);
    page.crispness = cvRound(256 * std::sqrt(demand) * CRISPNESS * edges.slope / depth);
    page.noise = estimateNoise(samples);
    page.curvature_gain = cvRound(unit * SOBEL_GAIN / edges.slope);
    page.midtone = cvRound(edges.grey + (MIDTONE_SHIFT + 0.4 * moreInk) * depth);
    page.tone_gain = cvRound(tone / depth);
    page.tone_for = std::max(cvRound(tone * TONE_FOR_INK), 256);
    page.tone_against = cvRound(tone);
    page.votes_needed = cvCeil(VOTES_PER_STROKE_WIDTH.at(caution) * strokeWidth);
    return page;
}

} // namespace cv::nick
