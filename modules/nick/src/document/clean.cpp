// SPDX-License-Identifier: Apache-2.0
#include "document/clean.hpp"

#include <cmath>

#include "device/execution.hpp"
#include "device/images.hpp"
#include "document/estimates.hpp"
#include "document/paper_grid.hpp"
#include "document/stages.hpp"
#include "opencv2/nick/threshold.hpp"

namespace cv::nick {
namespace {

// Smoothing steadies the edges in noise, and merges what is much finer than a stroke.
constexpr double SIGMA_PER_STROKE = 0.09;
constexpr double LEAST_SIGMA = 0.55;
// The closing must bridge the blots where strokes meet, and still follow small stains.
constexpr double CLOSING_PER_STROKE = 4.5;
constexpr double LEAST_CLOSING = 12;
// The paper grid has a cell for each stroke width, but stays small beside the page.
constexpr int LEAST_CELL = 4;
// Two rounds carry evidence around three corners, and more change next to nothing.
constexpr int ROUNDS = 2;

/// A Gaussian in bytes that add up to exactly 1 << SMOOTH_SHIFT.
Mat1b smoothingWeights(double sigma)
{
    const int radius = cvCeil(2.5 * sigma - 0.5);
    Mat1b weights;
    getGaussianKernel(2 * radius + 1, sigma).convertTo(weights, CV_8U, 1 << SMOOTH_SHIFT);
    weights(radius) = saturate_cast<uchar>(weights(radius) + (1 << SMOOTH_SHIFT) - sum(weights)[0]);
    return weights;
}

template <class Image>
class Cleaner
{
public:
    bool run(InputArray src, OutputArray flat, OutputArray binary, double strokeWidth, int polarity, double moreInk)
    {
        Image grey = stages_.grey(src, false);
        const Lines lines = sampleLines(grey);
        const bool finished = !hasGreys(lines.rows) && !stages_.hasGreys(grey);
        const bool lightOnDark = polarity == POLARITY_AUTO ? (flat.needed() || !finished) && isLightOnDark(lines)
                                                           : polarity == POLARITY_LIGHT_ON_DARK;
        if (lightOnDark)
            grey = stages_.grey(grey, true);
        if (finished)
        {
            for (const _OutputArray* output : {&flat, &binary})
            {
                if (output->needed())
                    stages_.deliver(grey, *output);
            }
            return lightOnDark;
        }

        Image smooth = stages_.despeckle(grey);
        if (!flat.needed())
            grey.release();
        strokeWidth = strokeWidth > 0 ? strokeWidth : measureStrokes(smooth);
        const Mat1b weights = smoothingWeights(std::max(LEAST_SIGMA, SIGMA_PER_STROKE * strokeWidth));
        smooth = stages_.smooth(smooth, weights, Point(1, 0));
        smooth = stages_.smooth(smooth, weights, Point(0, 1));

        Image paper = close(smooth, std::max(CLOSING_PER_STROKE * strokeWidth, LEAST_CLOSING));
        const int cell = std::max(cvRound(strokeWidth), LEAST_CELL);
        const PaperGrid grid = correctPaper(stages_.sample(paper, Size(cell, cell)), cell);
        Image light;
        if (flat.needed())
            stages_.deliver(stages_.divide(grey, paper, grid, light), flat);
        if (binary.needed())
        {
            grey.release();
            smooth = stages_.divide(smooth, paper, grid, light);
            paper.release();
            stages_.deliver(findInk(std::move(smooth), std::move(light), strokeWidth, moreInk), binary);
        }
        return lightOnDark;
    }

    Execution execution() const { return stages_.execution(); }

private:
    static bool hasGreys(const Mat& samples) { return Stages<Mat>().hasGreys(samples); }

    Lines sampleLines(const Image& image)
    {
        // At least this many of a page; of a small crop, about sixteen. An odd step is no multiple of a JPEG block.
        constexpr int LINES = 128;
        const auto step = [](int length) { return std::max(length / LINES, std::min(length / 16 + 1, 8)) | 1; };
        return {stages_.sample(image, Size(1, step(image.rows))), stages_.sample(image, Size(step(image.cols), 1)).t()};
    }

    /// A ninth of the pixels is plenty for a page's statistics, but not for those of a small crop.
    static int sampleStep(const Image& image) { return image.total() < 50000 ? 1 : 3; }

    Mat1b sampleArea(const Image& image) { return stages_.sample(image, Size(sampleStep(image), sampleStep(image))); }

    double measureStrokes(const Image& grey)
    {
        // About a line of text on a whole page, at any resolution; and a k that keeps faint strokes whole.
        const int window = std::clamp(std::min(grey.rows, grey.cols) / 25, 51, 255) | 1;
        Image binary;
        nickThreshold(grey, binary, window, -0.1);
        return estimateStrokeWidth(sampleLines(grey), sampleLines(binary));
    }

    /// A closing by a square of about `side`, with darkness outside the image, so that even thin margins survive it.
    Image close(Image image, double side)
    {
        // Each axis takes two passes: over neighbours, and then over whole groups of them.
        const int near = cvCeil(std::sqrt(side)), far = std::max(cvRound(side / near), 1);
        std::vector<std::pair<Point, int>> passes;
        for (const Point axis : {Point(1, 0), Point(0, 1)})
            passes.insert(passes.end(), {{axis, near}, {axis * near, far}});
        for (const auto& [step, taps] : passes)
            image = stages_.lightest(image, step, taps);
        for (const auto& [step, taps] : passes)
            image = stages_.darkest(image, step, taps);
        return image;
    }

    Image findInk(Image flat, Image light, double strokeWidth, double moreInk)
    {
        Image ridges = stages_.slopes(flat);
        PageSamples samples{sampleStep(flat), sampleArea(flat), sampleArea(light), sampleArea(ridges), {}};
        ridges = stages_.ridges(flat, ridges);
        samples.ridges = sampleArea(ridges);
        const rules::Evidence page = estimateEvidence(samples, strokeWidth, moreInk);
        Image links;
        Image ink = stages_.weigh(flat, ridges, light, page, links);
        light.release();
        flat.release();
        ridges.release();
        ink = stages_.propagate(ink, links, ROUNDS);
        stages_.eraseWeakBlobs(ink, links, page.votes_needed);
        return ink;
    }

    Stages<Image> stages_;
};

void declineUnlessItFits(InputArray src, OutputArray dst)
{
    // Larger pages would keep a GPU busy for too long in one launch, and could overflow the blobs' votes.
    constexpr size_t MAX_PIXELS = 100'000'000;
    const DeviceTraits device(ocl::Device::getDefault());
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    if (src.total() > std::min(MAX_PIXELS, device.maxBufferBytes / sizeof(int)) || !fitsOneBuffer(src, device) ||
        !fitsOneBuffer(dst, device))
        throw Declined("the page is too large for the device");
    declineLongLoops(device, int64{8} * std::max(src.cols(), src.rows()));
}

} // namespace

bool cleanPage(InputArray src, OutputArray flat, OutputArray binary, double strokeWidth, int polarity, double moreInk)
{
    const _OutputArray& first = flat.needed() ? flat : binary;
    const SeparateInput input(src, first);
    if (flat.needed() && binary.needed())
        binary.create(flat.size(), CV_8UC1);
    bool lightOnDark = false;
    const auto runWith = [&](auto cleaner) {
        lightOnDark = cleaner.run(input.get(), flat, binary, strokeWidth, polarity, moreInk);
        return cleaner.execution();
    };
    execute(
        first,
        [&] {
            declineUnlessItFits(input.get(), first);
            return runWith(Cleaner<UMat>());
        },
        [&] { return runWith(Cleaner<Mat>()).implementation; });
    return lightOnDark;
}

} // namespace cv::nick
