// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/imgproc.hpp>

namespace cv::nick {

/// 8-bit grey or BGR on the host: `image` itself if it is that already. Of 16 bits, the brightest value becomes white.
inline Mat toEightBitPicture(InputArray image)
{
    Mat picture;
    if (image.isUMat())
        image.copyTo(picture);
    else
        picture = image.getMat();
    if (picture.channels() == 4)
        cvtColor(picture, picture, COLOR_BGRA2BGR);
    if (picture.depth() == CV_16U)
        picture.convertTo(picture, CV_8U, 255 / std::max(norm(picture, NORM_INF), 255.0));
    return picture;
}

} // namespace cv::nick
