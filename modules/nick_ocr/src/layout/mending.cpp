// SPDX-License-Identifier: Apache-2.0
#include "layout/mending.hpp"

#include "learned/unet.hpp"

namespace cv::nick::layout {

Mat1b mended(const Mat1b& line)
{
    using learned::UNet;
    Mat1s darkness;
    line.convertTo(darkness, CV_16S, -UNet::ONE / 255.0, UNet::ONE);
    return ~learned::coverOf(learned::mendingNetwork().run(darkness))(Rect(Point(), line.size()));
}

} // namespace cv::nick::layout
