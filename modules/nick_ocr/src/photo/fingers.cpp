// SPDX-License-Identifier: Apache-2.0
#include "photo/fingers.hpp"

#include "support/images/boxes.hpp"
#include "support/images/depth.hpp"
#include "support/images/grids.hpp"
#include "support/images/host.hpp"
#include "support/lists.hpp"

namespace cv::nick::photo {

void eraseFinger(InputOutputArray page, const Polygon& finger)
{
    // A share of the page's area. Then, as shares of the light, how far paper varies and how deep a stroke is at least.
    constexpr double LARGEST = 0.04, PLAIN = 0.07, STROKE = 0.3;
    const int stroke = (page.cols() + page.rows()) / 400 * 2 + 3; // wider than one
    const auto margin = static_cast<float>(2 * stroke);
    const Rect area = Rect(layout::grown(boundingRect(finger), margin, margin)) & Rect(Point(), page.size());
    if (area.empty())
        return;
    Mat1b mask = Mat1b::zeros(area.size());
    fillConvexPoly(mask, mapped(finger, [&](Point2f point) { return Point(point) - area.tl(); }), 255);
    if (countNonZero(mask) > LARGEST * static_cast<double>(page.total()) || countNonZero(~mask) == 0)
        return;
    Mat part = page.isUMat() ? download(page.getUMat()(area)) : page.getMat()(area);
    const Mat1b grey = greyPicture(toEightBitPicture(part));
    const Mat1b isPaper = ~mask & (grey >= percentile(grey, 0.4, ~mask));
    Mat1b ground;
    morphologyEx(grey, ground, MORPH_CLOSE, Mat1b(stroke, stroke, uchar{1}));
    const double paper = mean(grey, isPaper)[0];
    const Mat1b isInk = dilated(grey < (1 - STROKE) * ground, 5);
    part.setTo(mean(part, isPaper), mask & dilated(abs(ground - paper) > PLAIN * paper, 5) & ~isInk);
    if (page.isUMat())
        part.copyTo(page.getUMat()(area));
}

} // namespace cv::nick::photo
