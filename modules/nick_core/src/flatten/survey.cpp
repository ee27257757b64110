// SPDX-License-Identifier: Apache-2.0
#include "flatten/survey.hpp"

#include <cmath>
#include <vector>

#include "simd/stripes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

constexpr int WIDEST_STROKE = 128;
/// The contrasts, in grey levels, at which strokes are looked for. Each is about 1.4 times the one before.
constexpr std::array CONTRASTS{3, 5, 7, 10, 14, 20, 28, 40, 56, 80, 112, 160};

/// Where a sampled line crosses a stroke, dark or light.
struct Crossing
{
    double contrast, width, edgeWidth;
};

/// Those of `places` where the line has a local extremum with a prominence of more than `least`, and the extrema at
/// both ends.
std::vector<int> extremaOf(const uchar* line, const std::vector<int>& places, int least)
{
    auto x = places.begin();
    int low = *x, high = *x;
    for (; x != places.end() && line[high] - line[low] <= least; ++x)
    {
        low = line[*x] <= line[low] ? *x : low;
        high = line[*x] >= line[high] ? *x : high;
    }
    std::vector<int> extrema{std::min(low, high)};
    int extreme = std::max(low, high), flip = high > low ? 0 : 255, peak = line[extreme] ^ flip;
    for (; x != places.end(); ++x)
    {
        const int value = line[*x] ^ flip;
        const bool turned = value < peak - least;
        if (turned)
        {
            extrema.push_back(extreme);
            flip ^= 255;
        }
        if (turned || value > peak)
        {
            extreme = *x;
            peak = line[*x] ^ flip;
        }
    }
    extrema.push_back(extreme);
    return extrema;
}

/// A sampled line, and its local extrema for each of CONTRASTS.
struct Profile
{
    const uchar* greys;
    std::array<std::vector<int>, CONTRASTS.size()> extrema;
};

std::vector<Profile> profilesOf(const Lines& lines)
{
    std::vector<Profile> profiles(lines.rows.rows + lines.columns.rows);
    const int longest = std::max(lines.rows.cols, lines.columns.cols);
    forEachStripe(Size(longest, static_cast<int>(profiles.size())), 0, [&](Range stripe) {
        for (int i = stripe.start; i < stripe.end; i++)
        {
            const Mat1b line = i < lines.rows.rows ? lines.rows.row(i) : lines.columns.row(i - lines.rows.rows);
            Profile& profile = profiles[i];
            profile.greys = line[0];
            const std::vector<int> all = indices(line.cols);
            for (size_t level = 0; level < CONTRASTS.size(); level++)
                profile.extrema[level] =
                    extremaOf(profile.greys, level == 0 ? all : profile.extrema[level - 1], CONTRASTS[level]);
        }
    });
    return profiles;
}

/// The index in CONTRASTS that most of the ink's strokes just exceed.
size_t inkLevel(const std::vector<Profile>& profiles)
{
    // Extrema count by this power of their contrast, so that a little ink outweighs much grain.
    constexpr double POWER = 3.5;
    size_t best = 0;
    double bestWeight = 0;
    for (size_t level = 0; level < CONTRASTS.size(); level++)
    {
        double count = 0;
        for (const Profile& profile : profiles)
        {
            const std::vector<int>& extrema = profile.extrema[level];
            count += extrema.size() > 3 ? static_cast<double>(extrema.size()) - 3 : 0;
        }
        // A few extrema on each line may be only the edges of the sheet.
        const double weight =
            count * count / (count + static_cast<double>(profiles.size())) * std::pow(CONTRASTS[level], POWER);
        if (weight > bestWeight)
        {
            best = level;
            bestWeight = weight;
        }
    }
    return best;
}

/// Measures the valley or the peak at `at` where it is half as deep as on its shallower side.
Crossing crossingAt(const uchar* line, int before, int at, int after)
{
    const auto height = [&](int x) { return std::abs(line[x] - line[at]); };
    const int contrast = std::min(height(before), height(after));
    double width = 0;
    int gradients = 0;
    for (const int step : {-1, 1})
    {
        int x = at + step;
        while (2 * height(x) < contrast)
            x += step;
        const int gradient = height(x) - height(x - step);
        width += std::abs(x - at) - (height(x) - contrast / 2.0) / gradient;
        int maxGradient = gradient;
        for (int i = at, end = step < 0 ? before : after; i != end && height(i) < contrast; i += step)
            maxGradient = std::max(maxGradient, std::min(height(i + step), contrast) - height(i));
        gradients += std::min(maxGradient, contrast);
    }
    return {static_cast<double>(contrast), width, 2.0 * contrast / gradients};
}

/// A stroke is narrower than the gaps beside it, whichever is darker. The step at a frame is no stroke.
std::vector<Crossing> findStrokes(const std::vector<Profile>& profiles, size_t level)
{
    std::vector<Crossing> strokes, all;
    for (const Profile& profile : profiles)
    {
        const std::vector<int>& extrema = profile.extrema[level];
        all.clear();
        for (size_t i = 1; i + 1 < extrema.size(); i++)
            all.push_back(crossingAt(profile.greys, extrema[i - 1], extrema[i], extrema[i + 1]));
        for (size_t i = 0; i < all.size(); i++)
        {
            if (all[i].width < WIDEST_STROKE && (i == 0 || all[i].width <= all[i - 1].width) &&
                (i + 1 == all.size() || all[i].width <= all[i + 1].width))
                strokes.push_back(all[i]);
        }
    }
    return strokes;
}

/// The quantile `share` of one measure of the strokes, each weighted by its contrast.
double typical(const std::vector<Crossing>& strokes, double Crossing::*measure, double share)
{
    constexpr int BINS_PER_UNIT = 8;
    std::vector<double> weights(256 * BINS_PER_UNIT);
    for (const Crossing& stroke : strokes)
        weights[std::min(cvRound(stroke.*measure * BINS_PER_UNIT), 255 * BINS_PER_UNIT)] += stroke.contrast;
    return quantile(weights, share) / BINS_PER_UNIT;
}

/// The median difference between neighbouring pixels. Stretches of a single grey, such as a frame, are left out.
double grainOf(const Mat1b& rows)
{
    constexpr int STRETCH = 16;
    std::array<int, 256> counts{};
    for (int y = 0; y < rows.rows; y++)
    {
        for (const uchar* at = rows[y]; at + STRETCH <= rows[y] + rows.cols; at += 2 * STRETCH)
        {
            for (int x = 1; x < STRETCH && (x > 1 || std::count(at, at + STRETCH, *at) < STRETCH); x++)
                counts[std::abs(at[x] - at[x - 1])]++;
        }
    }
    return std::max(quantile(counts, 0.5), 0.0);
}

/// Brings edges of this width to between 1.5 and 3.3 pixels. Soft ones stay softer, since blur is not all oversampling.
int reductionFor(double edgeWidth)
{
    constexpr double MIN_TO_REDUCE = 3.7, WIDEST_LEFT = 3.3, PER_SQUARE = 0.68;
    constexpr int MAX_REDUCTION = 8;
    if (edgeWidth < MIN_TO_REDUCE)
        return 1;
    return std::min(cvRound(std::max(std::sqrt(edgeWidth / PER_SQUARE), edgeWidth / WIDEST_LEFT)), MAX_REDUCTION);
}

rules::Smoothing gaussian(double sigma)
{
    const Mat1d kernel = getGaussianKernel(5, sigma) * rules::SMOOTHING_SUM;
    const int outer = cvRound(kernel(0)), inner = cvRound(kernel(1));
    return {rules::SMOOTHING_SUM - 2 * (inner + outer), inner, outer};
}

} // namespace

int Lines::spacing(int length)
{
    // A page gets at least this many lines, and a small crop about sixteen. The step is odd so that it is no multiple
    // of a JPEG block.
    constexpr int LINES = 64;
    return std::max(length / LINES, std::min(length / 16 + 1, 8)) | 1;
}

Scale measureScale(const Lines& lines, double strokeWidth)
{
    // Smoothing steadies the edges in noise, and merges what is much finer than a stroke.
    constexpr double MIN_SIGMA = 0.5, SIGMA_PER_STROKE = 0.075, SIGMA_PER_GRAIN = 0.5;
    // This quantile of the edge widths stands for the sharpest edges, which tell how far the page can be reduced
    // without loss.
    constexpr double SHARPEST = 0.15;

    Scale scale;
    const std::vector<Profile> profiles = profilesOf(lines);
    const size_t level = inkLevel(profiles);
    // Two levels lower is half the contrast, which takes in the paler strokes too.
    const std::vector<Crossing> strokes = findStrokes(profiles, std::max<size_t>(level, 2) - 2);
    scale.reduction = reductionFor(typical(strokes, &Crossing::edgeWidth, SHARPEST));
    strokeWidth = strokeWidth > 0 ? strokeWidth : typical(strokes, &Crossing::width, 0.5);
    scale.strokeWidth = std::max(strokeWidth / scale.reduction, 1.0);
    scale.cell = std::clamp(1 << cvRound(std::log2(2 * scale.strokeWidth)), Scale::MIN_CELL, Scale::MAX_CELL);
    scale.smoothing = gaussian(std::max(MIN_SIGMA, SIGMA_PER_STROKE * scale.strokeWidth) +
                               SIGMA_PER_GRAIN * grainOf(lines.rows) / CONTRASTS[level]);
    return scale;
}

Cells::Cells(const Mat1b& planes)
{
    const int rows = planes.rows / PLANES;
    int top = 0;
    for (Mat1b* plane : {&minGrey, &maxGrey, &maxGradient, &centreGrey, &maxMidGrey})
    {
        *plane = planes.rowRange(top, top + rows);
        top += rows;
    }
}

Cells Cells::operator()(const Rect& part) const
{
    std::vector<Mat> parts;
    for (const Mat1b& plane : {minGrey, maxGrey, maxGradient, centreGrey, maxMidGrey})
        parts.push_back(plane(part));
    Mat1b planes;
    vconcat(parts, planes);
    return Cells(planes);
}

bool isBlackAndWhite(const Cells& cells, const Scale& scale)
{
    return scale.reduction == 1 && countNonZero(cells.maxMidGrey) == 0;
}

} // namespace cv::nick
