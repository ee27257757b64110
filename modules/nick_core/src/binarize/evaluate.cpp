// SPDX-License-Identifier: Apache-2.0
#include <cmath>
#include <limits>

#include "opencv2/nick/document.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"

namespace cv::nick {
namespace {

constexpr int INK_BELOW = 128;
constexpr double UNBOUNDED = std::numeric_limits<double>::infinity();

/// The 5x5 weights of DRD: the reciprocal of the distance, adding up to 1.
Matx<double, 5, 5> distortionWeights()
{
    Matx<double, 5, 5> weights;
    for (int y = -2; y <= 2; y++)
    {
        for (int x = -2; x <= 2; x++)
            weights(y + 2, x + 2) = x == 0 && y == 0 ? 0 : 1 / std::hypot(x, y);
    }
    return weights * (1 / sum(weights)[0]);
}

/// For each wrong pixel, the weight of the truth's pixels around it that differ from it.
double sumDistortion(const Mat1b& ink, const Mat1b& trueInk)
{
    const Matx<double, 5, 5> weights = distortionWeights();
    double total = 0;
    for (int y = 0; y < ink.rows; y++)
    {
        for (int x = 0; x < ink.cols; x++)
        {
            if (ink(y, x) == trueInk(y, x))
                continue;
            const Rect around = Rect(x - 2, y - 2, 5, 5) & Rect(Point(), ink.size());
            for (int v = around.y; v < around.br().y; v++)
            {
                for (int u = around.x; u < around.br().x; u++)
                    total += trueInk(v, u) != ink(y, x) ? weights(v - y + 2, u - x + 2) : 0;
            }
        }
    }
    return total;
}

int countMixedBlocks(const Mat1b& ink)
{
    constexpr int SIDE = 8;
    int count = 0;
    for (int y = 0; y + SIDE <= ink.rows; y += SIDE)
    {
        for (int x = 0; x + SIDE <= ink.cols; x += SIDE)
            count += static_cast<int>(countNonZero(ink(Rect(x, y, SIDE, SIDE))) % (SIDE * SIDE) != 0);
    }
    return count;
}

double percent(double part, double whole)
{
    return whole == 0 ? 100 : 100 * part / whole;
}

} // namespace

Evaluation evaluate(InputArray binary, InputArray truth, OutputArray difference)
{
    checkImage("evaluate", "binary", binary, {CV_8UC1});
    checkImage("evaluate", "truth", truth, {CV_8UC1});
    if (difference.needed())
        checkOutput("evaluate", "difference", difference, binary.size(), CV_8UC3);
    if (binary.size() != truth.size())
        rejectArgument("evaluate", "binary", format("%dx%d", binary.cols(), binary.rows()),
                       format("the size of truth, %dx%d", truth.cols(), truth.rows()));
    const Mat1b ink = onHost(binary) < INK_BELOW, trueInk = onHost(truth) < INK_BELOW;
    const double found = countNonZero(ink), wanted = countNonZero(trueInk), right = countNonZero(ink & trueInk);
    const double wrong = found + wanted - 2 * right;

    Evaluation result;
    result.fMeasure = percent(2 * right, found + wanted);
    result.precision = percent(right, found);
    result.recall = percent(right, wanted);
    result.psnr = wrong == 0 ? UNBOUNDED : 10 * std::log10(static_cast<double>(ink.total()) / wrong);
    if (wrong > 0)
    {
        const int blocks = countMixedBlocks(trueInk);
        result.drd = blocks == 0 ? UNBOUNDED : sumDistortion(ink, trueInk) / blocks;
    }
    if (difference.needed())
    {
        Mat picture(ink.size(), CV_8UC3, Scalar::all(255));
        picture.setTo(Scalar(0, 0, 255), ink);
        picture.setTo(Scalar(255, 0, 0), trueInk);
        picture.setTo(Scalar::all(0), ink & trueInk);
        deliver(picture, difference);
    }
    return result;
}

} // namespace cv::nick
