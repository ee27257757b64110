// SPDX-License-Identifier: Apache-2.0
#include "support/reference.hpp"

#include <cmath>

#include <opencv2/nick.hpp>

namespace opencv_test {
namespace {

/// Colour is weighted here, because some builds of cvtColor round differently.
Mat1d greyValues(const Mat& src)
{
    Mat1d grey(src.size());
    if (src.channels() == 1)
    {
        src.convertTo(grey, CV_64F);
        return grey;
    }
    for (int y = 0; y < src.rows; y++)
    {
        for (int x = 0; x < src.cols; x++)
        {
            const uchar* bgr = src.ptr(y, x);
            grey(y, x) = std::floor((3735 * bgr[0] + 19235 * bgr[1] + 9798 * bgr[2]) / 32768.0 + 0.5);
        }
    }
    return grey;
}

/// The number of pixels, the sum and the sum of squares of each window.
Mat3d windowSums(const Mat1d& pixels, int window)
{
    const int radius = window / 2;
    Mat3d windows(pixels.size(), Vec3d());
    for (int y = 0; y < pixels.rows; y++)
    {
        std::vector<Vec3d> columns(pixels.cols);
        for (int row = std::max(y - radius, 0); row <= std::min(y + radius, pixels.rows - 1); row++)
        {
            for (int x = 0; x < pixels.cols; x++)
                columns[x] += Vec3d(1, pixels(row, x), pixels(row, x) * pixels(row, x));
        }
        for (int x = 0; x < pixels.cols; x++)
        {
            Vec3d sums;
            for (int column = std::max(x - radius, 0); column <= std::min(x + radius, pixels.cols - 1); column++)
                sums += columns[column];
            windows(y, x) = sums;
        }
    }
    return windows;
}

double deviation(const Vec3d& sums)
{
    return std::sqrt(std::max(sums[0] * sums[2] - sums[1] * sums[1], 0.0)) / sums[0];
}

} // namespace

Mat1d referenceThresholds(const ThresholdCase& input)
{
    const Mat1d pixels = greyValues(input.src);
    const Mat3d windows = windowSums(pixels, input.window);
    const double k = input.k, usualRange = input.src.depth() == CV_16U ? 32768 : 128;
    double darkest = 0, largest = 0;
    cv::minMaxIdx(pixels, &darkest);
    for (const Vec3d& sums : windows)
        largest = std::max(largest, deviation(sums));
    const auto thresholdOf = [&](const Vec3d& sums) {
        const double m = sums[1] / sums[0], s = deviation(sums);
        switch (input.method)
        {
        case nick::METHOD_NICK:
            return m + k * std::sqrt((sums[2] - m * m) / sums[0]);
        case nick::METHOD_NIBLACK:
            return m + k * s;
        case nick::METHOD_SAUVOLA:
            return m * (1 + k * (s / (input.range == 0 ? usualRange : input.range) - 1));
        default:
            return largest == 0 ? m - k * m : m - k * (m - darkest) * (1 - s / largest);
        }
    };
    Mat1d thresholds(pixels.size());
    std::transform(windows.begin(), windows.end(), thresholds.begin(), thresholdOf);
    return thresholds;
}

double promisedTolerance(const ThresholdCase& input)
{
    if (input.src.depth() == CV_16U)
        return 2.56;
    return input.method == nick::METHOD_NICK ? 0.001 : 0.01;
}

Mat1b releasedNick(const ThresholdCase& input)
{
    // Storing a product keeps the compiler from fusing it with an addition.
    const auto times = [](float a, float b) {
        const volatile float product = a * b;
        return float{product};
    };
    const Mat1d pixels = greyValues(input.src);
    const Mat3f windows = windowSums(pixels, input.window);
    const auto k2 = static_cast<float>(input.k * std::abs(input.k));
    Mat1b binary(pixels.size());
    std::transform(windows.begin(), windows.end(), pixels.begin(), binary.begin(), [&](const Vec3f& sums, double p) {
        const float n = sums[0], s = sums[1], q = sums[2], d = times(static_cast<float>(p), n) - s;
        return d * std::abs(d) * n > k2 * (times(n * n, q) - times(s, s)) ? 255 : 0;
    });
    return binary;
}

testing::AssertionResult followsFormula(const ThresholdCase& input, const Mat& binary, double tolerance)
{
    const Mat& src = input.src;
    tolerance = tolerance < 0 ? promisedTolerance(input) : tolerance;
    if (binary.size() != src.size() || binary.type() != CV_8UC1)
        return testing::AssertionFailure() << "the result has the wrong size or type";
    const Mat1d pixels = greyValues(src);
    const Mat1d thresholds = referenceThresholds(input);
    for (int y = 0; y < src.rows; y++)
    {
        for (int x = 0; x < src.cols; x++)
        {
            const int expected = (pixels(y, x) > thresholds(y, x)) == (input.type == THRESH_BINARY) ? 255 : 0;
            const int actual = binary.at<uchar>(y, x);
            const bool close = std::abs(pixels(y, x) - thresholds(y, x)) < tolerance;
            if (actual != expected && !(close && actual == 255 - expected))
                return testing::AssertionFailure() << "at " << Point(x, y) << " the pixel " << pixels(y, x)
                                                   << " with the threshold " << thresholds(y, x) << " gave " << actual;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult sameBytes(InputArray expected, InputArray actual)
{
    if (expected.size() != actual.size() || expected.type() != actual.type())
        return testing::AssertionFailure() << "the size or type differs";
    Mat a, b;
    expected.copyTo(a);
    actual.copyTo(b);
    std::vector<Point> differences;
    findNonZero(a.reshape(1) != b.reshape(1), differences);
    if (differences.empty())
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << differences.size() << " values differ, the first at " << differences.front();
}

} // namespace opencv_test
