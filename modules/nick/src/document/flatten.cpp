// SPDX-License-Identifier: Apache-2.0
#include "opencv2/nick/document.hpp"

#include <opencv2/imgproc.hpp>

#include "checks.hpp"

namespace cv::nick {
namespace {

template <class Image>
void flattenAs(const Image& src, OutputArray dst)
{
    // The background is found at this fraction of the size, by a closing that is wider than the strokes of print.
    constexpr int REDUCTION = 4;
    constexpr int CLOSING = 9;

    Image grey = src;
    if (src.channels() > 1)
        cvtColor(src, grey, COLOR_BGR2GRAY);
    Image small, background;
    resize(grey, small, Size(divUp(grey.cols, REDUCTION), divUp(grey.rows, REDUCTION)), 0, 0, INTER_AREA);
    morphologyEx(small, small, MORPH_CLOSE, getStructuringElement(MORPH_RECT, Size(CLOSING, CLOSING)));
    blur(small, small, Size(CLOSING, CLOSING), Point(-1, -1), BORDER_REPLICATE);
    resize(small, background, grey.size());
    divide(grey, background, dst, 255, CV_8U);
}

} // namespace

void flatten(InputArray src, OutputArray dst)
{
    checkImage("flatten", "src", src, {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1});
    if (dst.isUMat())
        flattenAs(src.getUMat(), dst);
    else
        flattenAs(src.getMat(), dst);
}

} // namespace cv::nick
