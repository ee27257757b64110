// SPDX-License-Identifier: Apache-2.0
#include "document/propagation.hpp"

#include <cstring>
#include <vector>

#include "document/page_rows.hpp"
#include "threshold/stripes.hpp"

namespace cv::nick {
namespace {

/// Sweeps down and up the columns of images that have the same size.
void sweep(const Mat& evidence, const Mat& links, const Mat& other, int link, Mat messages)
{
    const auto passOn = pageRowOperations().passOn;
    const int width = evidence.cols;
    std::vector<schar> passed(width);
    std::memset(messages.ptr(), 0, width);
    for (int y = 1; y < evidence.rows; y++)
    {
        std::memset(messages.ptr(y), 0, width);
        passOn({evidence.ptr<schar>(y - 1), other.ptr<schar>(y - 1), links.ptr(y - 1)}, link, passed.data(),
               messages.ptr<schar>(y), width);
    }
    passed.assign(width, 0);
    for (int y = evidence.rows - 1; y > 0; y--)
    {
        passOn({evidence.ptr<schar>(y), other.ptr<schar>(y), links.ptr(y - 1)}, link, passed.data(),
               messages.ptr<schar>(y - 1), width);
    }
}

void transposeBytes(const Mat& src, Mat dst)
{
    pageRowOperations().transpose(src.ptr(), src.step, dst.ptr(), dst.step, src.cols, src.rows);
}

} // namespace

void sweepRows(const Mat& evidence, const Mat& links, const Mat& other, Mat& messages)
{
    // Each message waits for the one before it, so vectors must run across rows: bands are turned on their side.
    constexpr int BAND_ROWS = 64;
    forEachStripe(evidence.size(), 0, [&](Range stripe) {
        const Mat scratch = Mat::zeros(4 * evidence.cols, std::min(BAND_ROWS, stripe.size()), CV_8UC1);
        for (int top = stripe.start; top < stripe.end; top += BAND_ROWS)
        {
            const Range band(top, std::min(top + BAND_ROWS, stripe.end));
            const auto turned = [&](int i) { return scratch(Rect(0, i * evidence.cols, band.size(), evidence.cols)); };
            transposeBytes(evidence.rowRange(band), turned(0));
            transposeBytes(links.rowRange(band), turned(1));
            if (!other.empty())
                transposeBytes(other.rowRange(band), turned(2));
            sweep(turned(0), turned(1), turned(2), FREE_RIGHT, turned(3));
            transposeBytes(turned(3), messages.rowRange(band));
        }
    });
}

void sweepColumns(const Mat& evidence, const Mat& links, const Mat& other, Mat& messages)
{
    // The overlap keeps the stripes few and wide, which the memory prefetcher needs.
    forEachStripe(Size(evidence.rows, evidence.cols), evidence.cols, [&](Range columns) {
        sweep(evidence.colRange(columns), links.colRange(columns), other.colRange(columns), FREE_BELOW,
              messages.colRange(columns));
    });
}

} // namespace cv::nick
