// SPDX-License-Identifier: Apache-2.0
// Morphology and statistics on small grey images, such as the grids of a page's cells.
#pragma once

#include <array>
#include <numeric>

#include <opencv2/imgproc.hpp>

namespace cv::nick {

inline Mat1b dilated(const Mat1b& grid, int side)
{
    Mat1b result;
    dilate(grid, result, Mat1b(side, side, uchar{1}), Point(-1, -1), 1, BORDER_REPLICATE | BORDER_ISOLATED);
    return result;
}

inline Mat1b eroded(const Mat1b& grid, int side)
{
    Mat1b result;
    erode(grid, result, Mat1b(side, side, uchar{1}), Point(-1, -1), 1, BORDER_REPLICATE | BORDER_ISOLATED);
    return result;
}

/// What a rectangle of this size can cover without leaving the light parts. Its sides should be odd.
inline Mat1b opened(const Mat1b& grid, Size size)
{
    Mat1b result;
    morphologyEx(grid, result, MORPH_OPEN, Mat1b(size, uchar{1}), Point(-1, -1), 1, BORDER_REPLICATE | BORDER_ISOLATED);
    return result;
}

/// A closing by a square of odd `side`, with darkness outside the grid, so that even thin margins survive it.
inline Mat1b closed(const Mat1b& grid, int side)
{
    Mat1b padded;
    copyMakeBorder(grid, padded, side / 2, side / 2, side / 2, side / 2, BORDER_CONSTANT | BORDER_ISOLATED, 0);
    return eroded(dilated(padded, side), side)(Rect(Point(side / 2, side / 2), grid.size()));
}

/// Push-pull interpolation. `sums` holds each colour times its weight, and then that weight. Where the weight is less
/// than 1, the next level of an image pyramid supplies the rest.
inline Mat4f pushPull(Mat4f sums)
{
    Mat4f around(sums.size(), sums(0, 0)[3] > 0 ? sums(0, 0) / sums(0, 0)[3] : Vec4f(255, 255, 255, 1));
    if (sums.total() > 1)
    {
        Mat4f half;
        resize(sums, half, (sums.size() + Size(1, 1)) / 2, 0, 0, INTER_AREA);
        resize(pushPull(half), around, sums.size());
    }
    for (int y = 0; y < sums.rows; y++)
    {
        for (int x = 0; x < sums.cols; x++)
            sums(y, x) += around(y, x) * (1 - sums(y, x)[3]);
    }
    return sums;
}

/// The quantile `share` of a histogram, interpolated within its bin. It is 0 for an empty histogram.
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

/// How often each value occurs where `mask`, if there is one, is set.
inline std::array<int, 256> histogramOf(const Mat1b& image, const Mat1b& mask = {})
{
    std::array<int, 256> counts{};
    for (int y = 0; y < image.rows; y++)
    {
        const uchar *row = image[y], *wanted = mask.empty() ? nullptr : mask[y];
        for (int x = 0; x < image.cols; x++)
        {
            if (wanted == nullptr || wanted[x] != 0)
                counts[row[x]]++;
        }
    }
    return counts;
}

/// The value below which `share` of the pixels lie.
inline int percentile(const Mat1b& image, double share, const Mat1b& mask = {})
{
    return cvRound(quantile(histogramOf(image, mask), share));
}

} // namespace cv::nick
