// SPDX-License-Identifier: Apache-2.0
#include "match/contrast.hpp"

#include "support/images/grids.hpp"

namespace cv::nick::match {
namespace {

constexpr double DARKEST = 0.35; // of the paper: the least light, which keeps noise from being amplified

/// A picture, and what is left of it without its dark strokes.
struct Take
{
    explicit Take(const Mat1b& picture)
        : grey(picture), ground(closed(grey, WIDEST_STROKE)), paper(std::max(percentile(ground, 0.9), 1))
    {}

    /// With 255 for the paper.
    Mat1b relative(const Mat1b& levels) const { return levels * (255 / paper); }

    Mat1b grey, ground;
    double paper;
};

/// Where the strokes are light. The usual level is the same in both takes, and nearer to the darkest than the lightest.
Mat1b lightOnDark(const Take& a, const Take& b)
{
    constexpr int STEP = 2, SIDE = 15;    // the window has about two letters' height
    constexpr int NEARER = 40, SAME = 64; // of the paper's 255
    const auto usualAndLead = [](const Take& take) {
        Mat1b some, usual;
        resize(take.grey, some, take.grey.size() / STEP, 0, 0, INTER_NEAREST);
        some = take.relative(some);
        medianBlur(some, usual, SIDE);
        Mat lead;
        subtract(dilated(some, SIDE) - usual, usual - eroded(some, SIDE), lead, noArray(), CV_16S);
        return std::pair(usual, lead);
    };
    const auto [usualOfA, leadOfA] = usualAndLead(a);
    const auto [usualOfB, leadOfB] = usualAndLead(b);
    Mat1b apart, isLight;
    absdiff(usualOfA, usualOfB, apart);
    resize(closed((leadOfA + leadOfB > NEARER) & (apart < SAME), SIDE / 2), isLight, a.grey.size(), 0, 0,
           INTER_NEAREST);
    return isLight;
}

} // namespace

Mat1b contrastOf(const Mat1b& grey)
{
    Mat1b ground, contrast;
    morphologyEx(grey, ground, MORPH_CLOSE, Mat1b(WIDEST_STROKE, WIDEST_STROKE, uchar{1}));
    divide(ground - grey, max(ground, DARKEST * percentile(ground, 0.9)), contrast, 255);
    return contrast;
}

double gainOf(const Mat1b& ink, Mat1b strokes)
{
    constexpr double STROKE = 200;
    resize(strokes, strokes, ink.size(), 0, 0, INTER_AREA);
    return STROKE / std::max(percentile(ink, 0.8, strokes > 128), 20);
}

Contrasts contrastsOf(const std::array<Mat1b, 2>& greys, const std::array<double, 2>& gains)
{
    const Take a(greys[0]), b(greys[1]);
    const Mat1b isLight = lightOnDark(a, b);
    // A darkness that both have is print and no shadow, so its grain is not amplified.
    const Mat1b shared = ~max(a.relative(a.ground), b.relative(b.ground));
    const auto strokesOf = [&](const Take& take, double gain) {
        Mat1b strokes = take.ground - take.grey;
        Mat(take.grey - opened(take.grey, {WIDEST_STROKE, WIDEST_STROKE})).copyTo(strokes, isLight);
        const Mat1b least = max(Mat1b(shared * (take.paper / 255)), DARKEST * take.paper);
        divide(strokes, max(take.ground, least), strokes, 255 * gain);
        return strokes;
    };
    return {strokesOf(a, gains[0]), strokesOf(b, gains[1]), isLight};
}

} // namespace cv::nick::match
