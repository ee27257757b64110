// SPDX-License-Identifier: Apache-2.0
// The sizes and the scales here are part of the network, so train it again after a change.
#include "match/residual.hpp"

#include <array>

#include <opencv2/imgproc.hpp>

#include "learned/unet.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

constexpr int TERMS = 9; // the filters; the difference follows them
constexpr double INKED =
    25; // the energy of a block with some letters, which is also the weight of the whole page's fit

using Gram = Matx<double, TERMS + 1, TERMS + 1>;
using Terms = std::array<Mat1f, TERMS + 1>;

Mat1f smoothed(const Mat1b& ink)
{
    Mat1f result;
    ink.convertTo(result, CV_32F, 1.0 / 128);
    GaussianBlur(result, result, Size(7, 7), 1);
    return result;
}

Terms termsOf(const Mat1f& a, const Mat1f& b)
{
    const Mat1f mean = (a + b) / 2;
    Terms terms{Mat1f::ones(a.size()), mean, mean.mul(mean)};
    Sobel(mean, terms[3], -1, 1, 0, 1);
    Sobel(mean, terms[4], -1, 0, 1, 1);
    Sobel(mean, terms[5], -1, 2, 0, 1);
    Sobel(mean, terms[6], -1, 0, 2, 1);
    magnitude(terms[3], terms[4], terms[7]);
    GaussianBlur(mean, terms[8], Size(13, 13), 2);
    terms[TERMS] = a - b;
    return terms;
}

Gram gramOf(const Terms& terms, Point corner)
{
    constexpr int SIDE = Residual::BLOCK;
    Gram gram;
    for (int i = 0; i <= TERMS; i++)
    {
        for (int k = 0; k <= i; k++)
        {
            Vec<float, SIDE> sums;
            for (int y = corner.y; y < corner.y + SIDE; y++)
            {
                const float *one = &terms[i](y, corner.x), *other = &terms[k](y, corner.x);
                for (int x = 0; x < SIDE; x++)
                    sums[x] += one[x] * other[x];
            }
            gram(i, k) = gram(k, i) = std::accumulate(sums.val, sums.val + SIDE, 0.0);
        }
    }
    return gram;
}

Mat1f rootMeanSquare(const Mat1f& values)
{
    Mat1f result;
    sqrBoxFilter(values, result, CV_32F, Size(7, 7));
    sqrt(abs(result), result);
    return result;
}

} // namespace

Residual::Residual(const Mat1b& first, const Mat1b& second, const Residual* page) : first_(first), second_(second)
{
    const Terms terms = termsOf(smoothed(first), smoothed(second));
    difference_ = terms[TERMS];
    detail_ = terms[1] - terms[8];
    rest_ = difference_.clone();
    const Rect blocks(Point(), first.size() / BLOCK);
    const auto placeOf = [&](int i) { return Point(i % blocks.width, i / blocks.width); };
    const std::vector<Gram> grams =
        mapped(indices(blocks.area()), [&](int i) { return gramOf(terms, placeOf(i) * BLOCK); });
    const Gram whole = page ? Gram(page->whole_[0]) : std::accumulate(grams.begin(), grams.end(), Gram());
    whole_ = Mat(whole);
    std::vector<double> misfits;
    for (const int i : indices(grams.size()))
    {
        Gram around = whole * (INKED / (whole(1, 1) + INKED)) + Gram::eye() * 0.01;
        for (int k = 0; k < 9; k++)
        {
            if (const Point step(k % 3 - 1, k / 3 - 1); blocks.contains(placeOf(i) + step))
                around += grams[i + step.y * blocks.width + step.x] * (1.0 / (1 << step.dot(step)));
        }
        const Matx<double, TERMS, 1> factors =
            around.get_minor<TERMS, TERMS>(0, 0).solve(around.get_minor<TERMS, 1>(0, TERMS), DECOMP_CHOLESKY);
        const Rect block(placeOf(i) * BLOCK, Size(BLOCK, BLOCK));
        for (int k = 0; k < TERMS * BLOCK; k++)
        {
            float* const row = &rest_(block.y + k % BLOCK, block.x);
            const float *term = &terms[k / BLOCK](block.y + k % BLOCK, block.x),
                        factor = static_cast<float>(factors(k / BLOCK));
            for (int x = 0; x < BLOCK; x++)
                row[x] -= factor * term[x];
        }
        if (grams[i](1, 1) > INKED)
            misfits.push_back(norm(rest_(block)) / BLOCK);
    }
    noise_ = page ? page->noise_ : static_cast<float>(median(misfits) + 0.01);
}

Mat Residual::features() const
{
    const Mat1f misfit = rootMeanSquare(rest_), strength = rootMeanSquare(detail_), apart = rootMeanSquare(difference_);
    const auto bounded = [](float value) {
        return static_cast<short>(2 * learned::UNet::ONE * value / (1 + std::abs(value)));
    };
    const auto level = [](uchar ink) { return static_cast<short>(ink * learned::UNet::ONE / 128); };
    Mat_<Vec<short, 6>> features(rest_.size());
    for (int y = 0; y < features.rows; y++)
    {
        for (int x = 0; x < features.cols; x++)
            features(y, x) = {level(first_(y, x)),
                              level(second_(y, x)),
                              bounded(3 * rest_(y, x)),
                              bounded(misfit(y, x) / noise_ / 4),
                              bounded(misfit(y, x) / (strength(y, x) + 0.05F)),
                              bounded(2 * apart(y, x))};
    }
    return features;
}

} // namespace cv::nick::match
