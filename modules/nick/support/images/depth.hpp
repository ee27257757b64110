// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/imgproc.hpp>

#include "support/images/host.hpp"

namespace cv::nick {

/// The brightest value, unless that belongs to a few hot pixels far above the rest.
inline double whiteOf(const Mat& picture)
{
    constexpr double FAR_ABOVE = 3, FEW = 1e-4;
    const Mat samples = picture.reshape(1);
    const double brightest = norm(samples, NORM_INF);
    const Mat usual = samples <= brightest / FAR_ABOVE;
    const double all = static_cast<double>(samples.total());
    return all - countNonZero(usual) <= std::max(FEW * all, 3.0) ? norm(samples, NORM_INF, usual) : brightest;
}

/// 8-bit grey or BGR on the host: `image` itself if it is that already. Of 16 bits, the brightest value becomes white.
inline Mat toEightBitPicture(InputArray image)
{
    Mat picture = image.isUMat() ? download(image) : image.getMat();
    if (picture.channels() == 4)
        cvtColor(picture, picture, COLOR_BGRA2BGR);
    if (picture.depth() == CV_16U)
        picture.convertTo(picture, CV_8U, 255 / std::max(whiteOf(picture), 255.0));
    return picture;
}

/// A grey or BGR picture as grey. A grey one is not copied, so writing to the result may change `picture`.
inline Mat greyPicture(const Mat& picture)
{
    if (picture.channels() == 1)
        return picture;
    Mat grey;
    cvtColor(picture, grey, COLOR_BGR2GRAY);
    return grey;
}

} // namespace cv::nick
