// SPDX-License-Identifier: Apache-2.0
#include "layout/strip_tones.hpp"

#include "support/images/depth.hpp"
#include "support/images/grids.hpp"

namespace cv::nick::layout {

Mat1b darkOnLight(const Mat& colours, const Mat1b& ink, const Mat1b& paper)
{
    const Scalar difference = mean(colours, paper) - mean(colours, ink);
    const double total = norm(difference, NORM_L1);
    if (total < 1)
        return greyPicture(colours);
    Mat1f weights = Mat1f::zeros(1, colours.channels() + 1);
    for (int i = 0; i < colours.channels(); i++)
    {
        weights(i) = static_cast<float>(difference[i] / total);
        weights(colours.channels()) -= 255 * std::min(weights(i), 0.F);
    }
    Mat result;
    transform(colours, result, weights);
    return result;
}

Mat1b evenlyLit(const Mat1b& grey, const Mat1b& ink, int side)
{
    // What has less of the light than this, away from the line's ink, lies beyond its sheet or its panel.
    constexpr double BEYOND = 0.5;
    Mat1b padded, paper, even;
    copyMakeBorder(grey, padded, side, side, 0, 0, BORDER_REPLICATE);
    blur(padded, padded, Size(3, 3));
    paper = eroded(dilated(padded, side), side).rowRange(side, side + grey.rows);
    divide(grey, paper, even, 245);
    return even.setTo(245, (paper < BEYOND * percentile(paper, 0.5, ink)) & ~dilated(ink, 5));
}

void liftPaleRules(Mat1b& grey, const Mat1b& ink, int paper)
{
    Mat1b down, along, lifted;
    reduce(grey, down, 0, REDUCE_MAX);
    morphologyEx(grey, along, MORPH_CLOSE, Mat1b(1, 2 * grey.rows + 1, uchar{1}));
    divide(grey, cv::min(cv::min(repeat(down, grey.rows, 1), along), paper), lifted, paper);
    lifted.copyTo(grey, ~ink);
}

void stretchContrast(Mat1b& grey, const Mat1b& ink, int paper, float gamma)
{
    // In grey levels. A smaller range would amplify the noise of a line that is nearly blank.
    constexpr int MIN_RANGE = 16;
    Mat1b inked(grey.size(), uchar{255}), darkest;
    grey.copyTo(inked, ink);
    reduce(inked, darkest, 0, REDUCE_MIN);
    const int usual = percentile(grey, 0.05, ink);
    erode(darkest, darkest, Mat1b(1, 2 * grey.rows + 1, uchar{1}));
    darkest.setTo(usual, (darkest == 255) | (darkest < usual));
    blur(darkest, darkest, Size(grey.rows, 1));
    const Mat1b range = cv::max(Mat1b(paper - darkest), MIN_RANGE);
    divide(Mat1b(grey - repeat(darkest, grey.rows, 1)), repeat(range, grey.rows, 1), grey, 255);
    if (gamma == 1)
        return;
    std::array<uchar, 256> levels{};
    for (int i = 0; i < 256; i++)
        levels[i] = saturate_cast<uchar>(255 * std::pow(i / 255.0, gamma));
    LUT(grey, levels, grey);
}

} // namespace cv::nick::layout
