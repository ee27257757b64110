// SPDX-License-Identifier: Apache-2.0
#include <cstring>

#include <opencv2/imgproc.hpp>

#include "device/execution.hpp"
#include "document/blobs.hpp"
#include "document/depth.hpp"
#include "document/page_rows.hpp"
#include "document/propagation.hpp"
#include "document/stages.hpp"
#include "threshold/rows.hpp"
#include "threshold/stripes.hpp"

namespace cv::nick {
namespace {

/// A new image, each of whose rows `fill(y, row)` has written.
template <class Fill>
Mat byRows(Size size, const Fill& fill)
{
    Mat image(size, CV_8UC1);
    forEachStripe(size, 0, [&](Range stripe) {
        for (int y = stripe.start; y < stripe.end; y++)
            fill(y, image.ptr(y));
    });
    return image;
}

RowTriple around(const Mat& image, int y)
{
    return {image.ptr(std::max(y - 1, 0)), image.ptr(y), image.ptr(std::min(y + 1, image.rows - 1))};
}

void repeatCells(const uchar* cells, int cell, std::vector<uchar>& row)
{
    for (size_t x = 0; x < row.size(); x += cell)
        std::fill_n(&row[x], std::min<size_t>(cell, row.size() - x), *cells++);
}

} // namespace

template <>
Mat Stages<Mat>::grey(InputArray src, bool invert)
{
    const Mat image = src.depth() == CV_8U ? src.getMat() : toEightBitPicture(src);
    return byRows(image.size(), [&, width = image.cols](int y, uchar* row) {
        if (image.channels() == 1)
            std::memcpy(row, image.ptr(y), width);
        else
            rowOperations().toGrey(image.ptr(y), image.channels(), row, width);
        if (invert)
            std::transform(row, row + width, row, [](uchar p) { return static_cast<uchar>(255 - p); });
    });
}

template <>
void Stages<Mat>::deliver(const Mat& image, OutputArray dst)
{
    image.copyTo(dst);
}

template <>
Mat1b Stages<Mat>::sample(const Mat& image, Size step)
{
    const Point first(firstSample(image.cols, step.width), firstSample(image.rows, step.height));
    const Size size(divUp(image.cols, step.width), divUp(image.rows, step.height));
    return byRows(size, [&](int y, uchar* row) {
        const uchar* pixel = image.ptr(first.y + y * step.height) + first.x;
        for (std::ptrdiff_t x = 0, count = size.width, stride = step.width; x < count; x++)
            row[x] = pixel[x * stride];
    });
}

template <>
bool Stages<Mat>::hasGreys(const Mat& image)
{
    return std::any_of(image.datastart, image.dataend, [](uchar p) { return p != 0 && p != 255; });
}

template <>
Mat Stages<Mat>::despeckle(const Mat& grey)
{
    return byRows(grey.size(),
                  [&](int y, uchar* row) { pageRowOperations().despeckle(around(grey, y), row, grey.cols); });
}

template <>
Mat Stages<Mat>::smooth(const Mat& grey, const Mat1b& weights, Point along)
{
    const int count = static_cast<int>(weights.total()), radius = count / 2;
    Mat dst(grey.size(), CV_8UC1);
    forEachStripe(grey.size(), 0, [&](Range stripe) {
        std::vector<uchar> padded(grey.cols + 2 * radius);
        std::vector<ushort> sums(grey.cols);
        std::vector<const uchar*> rows(count);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            const uchar* row = grey.ptr(y);
            if (along.x != 0)
            {
                std::fill_n(padded.begin(), radius, row[0]);
                std::fill_n(std::copy_n(row, grey.cols, padded.begin() + radius), radius, row[grey.cols - 1]);
            }
            for (int i = 0; i < count; i++)
                rows[i] = along.x != 0 ? &padded[i] : grey.ptr(std::clamp(y + i - radius, 0, grey.rows - 1));
            pageRowOperations().smooth(rows.data(), weights.ptr(), count, sums.data(), dst.ptr(y), grey.cols);
        }
    });
    return dst;
}

template <>
Mat Stages<Mat>::lightest(const Mat& grey, Point step, int taps)
{
    const Size size = grey.size() + Size(step * (taps - 1));
    return byRows(size, [&, lighten = pageRowOperations().lighten](int y, uchar* row) {
        std::memset(row, 0, size.width);
        for (int i = 0; i < taps; i++)
        {
            if (const int from = y - i * step.y; from >= 0 && from < grey.rows)
                lighten(grey.ptr(from), row + i * step.x, grey.cols);
        }
    });
}

template <>
Mat Stages<Mat>::darkest(const Mat& grey, Point step, int taps)
{
    const Size size = grey.size() - Size(step * (taps - 1));
    return byRows(size, [&, darken = pageRowOperations().darken](int y, uchar* row) {
        std::memcpy(row, grey.ptr(y), size.width);
        for (int i = 1; i < taps; i++)
            darken(grey.ptr(y + i * step.y) + i * step.x, row, size.width);
    });
}

template <>
Mat Stages<Mat>::divide(const Mat& grey, const Mat& paper, const PaperGrid& grid, Mat& light)
{
    Mat flat(grey.size(), CV_8UC1);
    light = Mat(grey.size(), CV_8UC1);
    forEachStripe(grey.size(), 0, [&](Range stripe) {
        std::vector<uchar> leastPaper(grey.cols), leastLight(grey.cols);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            if (y == stripe.start || y % grid.cell == 0)
            {
                repeatCells(grid.leastPaper[y / grid.cell], grid.cell, leastPaper);
                repeatCells(grid.leastLight[y / grid.cell], grid.cell, leastLight);
            }
            pageRowOperations().divide(grey.ptr(y), paper.ptr(y), leastPaper.data(), leastLight.data(), flat.ptr(y),
                                       light.ptr(y), grey.cols);
        }
    });
    return flat;
}

template <>
Mat Stages<Mat>::slopes(const Mat& flat)
{
    return byRows(flat.size(), [&](int y, uchar* row) { pageRowOperations().slopes(around(flat, y), row, flat.cols); });
}

template <>
Mat Stages<Mat>::ridges(const Mat& flat, const Mat& slopes)
{
    return byRows(flat.size(), [&](int y, uchar* row) {
        pageRowOperations().ridges(around(flat, y), around(slopes, y), row, flat.cols);
    });
}

template <>
Mat Stages<Mat>::weigh(const Mat& flat, const Mat& ridges, const Mat& light, const rules::Evidence& page, Mat& links)
{
    links = Mat(flat.size(), CV_8UC1);
    return byRows(flat.size(), [&](int y, uchar* row) {
        pageRowOperations().weigh(around(flat, y), around(ridges, y), light.ptr(y), page, reinterpret_cast<schar*>(row),
                                  links.ptr(y), flat.cols);
    });
}

template <>
Mat Stages<Mat>::propagate(const Mat& evidence, const Mat& links, int rounds)
{
    Mat across(evidence.size(), CV_8SC1), down(evidence.size(), CV_8SC1);
    for (int round = 0; round < rounds; round++)
    {
        sweepRows(evidence, links, round == 0 ? Mat() : down, across);
        sweepColumns(evidence, links, across, down);
    }
    return byRows(evidence.size(), [&](int y, uchar* row) {
        pageRowOperations().decide(evidence.ptr<schar>(y), across.ptr<schar>(y), down.ptr<schar>(y), row,
                                   evidence.cols);
    });
}

template <>
void Stages<Mat>::eraseWeakBlobs(Mat& binary, const Mat& links, int needed)
{
    const Blobs blobs(binary);
    std::vector<int64> votes(blobs.count());
    blobs.forEachRun([&](int y, Range columns, int blob) {
        for (int x = columns.start; x < columns.end; x++)
            votes[blob] += rules::vote_of(links.ptr(y)[x]);
    });
    blobs.forEachRun([&](int y, Range columns, int blob) {
        if (votes[blob] < needed)
            std::memset(binary.ptr(y) + columns.start, 255, columns.size());
    });
}

template <>
Execution Stages<Mat>::execution() const
{
    return executionOf(pageRowOperations().instructionSet);
}

} // namespace cv::nick
