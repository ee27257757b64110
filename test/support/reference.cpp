// SPDX-License-Identifier: Apache-2.0
#include "support/reference.hpp"

#include <cmath>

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

} // namespace

Mat1d referenceThresholds(const Mat& grey, int window, double k)
{
    const Mat1d pixels = greyValues(grey);
    const int radius = window / 2;
    Mat1d thresholds(pixels.size());
    for (int y = 0; y < pixels.rows; y++)
    {
        const int top = std::max(y - radius, 0), bottom = std::min(y + radius, pixels.rows - 1);
        std::vector<double> sums(pixels.cols), squares(pixels.cols);
        for (int row = top; row <= bottom; row++)
        {
            for (int x = 0; x < pixels.cols; x++)
            {
                sums[x] += pixels(row, x);
                squares[x] += pixels(row, x) * pixels(row, x);
            }
        }
        for (int x = 0; x < pixels.cols; x++)
        {
            const int left = std::max(x - radius, 0), right = std::min(x + radius, pixels.cols - 1);
            double s = 0, q = 0;
            for (int column = left; column <= right; column++)
            {
                s += sums[column];
                q += squares[column];
            }
            const double n = (bottom - top + 1) * (right - left + 1);
            const double m = s / n;
            thresholds(y, x) = m + k * std::sqrt((q - m * m) / n);
        }
    }
    return thresholds;
}

testing::AssertionResult followsFormula(const Mat& src, const Mat& binary, int window, double k, int type,
                                        double tolerance)
{
    if (binary.size() != src.size() || binary.type() != CV_8UC1)
        return testing::AssertionFailure() << "the result has the wrong size or type";
    const Mat1d pixels = greyValues(src);
    const Mat1d thresholds = referenceThresholds(pixels, window, k);
    for (int y = 0; y < src.rows; y++)
    {
        for (int x = 0; x < src.cols; x++)
        {
            const int expected = (pixels(y, x) > thresholds(y, x)) == (type == THRESH_BINARY) ? 255 : 0;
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
