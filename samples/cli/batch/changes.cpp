// SPDX-License-Identifier: Apache-2.0
#include "batch/changes.hpp"

#include <opencv2/imgproc.hpp>

#include "opencv2/nick/document.hpp"
#include "opencv2/nick/duplicates.hpp"
#include "opencv2/nick/photo.hpp"

namespace cv::nick::batch {

bool reduceToChanges(Mat& page, Mat& reference)
{
    constexpr double SLACK = 1 / 2000.0; // of the longer side: a seventh of a millimetre on A4
    constexpr int MIN_CHANGE = 4;        // pixels in a window of that slack
    Mat fixed, moved;
    findPage(reference).empty() ? reference.copyTo(fixed) : straighten(reference, fixed);
    if (!alignPage(page, fixed, moved))
        return false;
    binarize(fixed, fixed);
    binarize(moved, moved);
    const int side = 2 * std::max(cvRound(SLACK * std::max(fixed.cols, fixed.rows)), 1) + 1;
    const auto dilated = [](const Mat& image, int reach) {
        Mat wider;
        dilate(image, wider, Mat1b(reach, reach, uchar{1}));
        return wider;
    };
    const Mat1b old = ~fixed, ink = ~moved;
    Mat1b counts;
    boxFilter(((old & ~dilated(ink, side)) | (ink & ~dilated(old, side))) & 1, counts, CV_8U, Size(side, side),
              Point(-1, -1), false);
    // Around a change, every pixel counts, so that a new digit shows whole and not as a few tips.
    page = fixed.clone();
    moved.copyTo(page, dilated(counts >= MIN_CHANGE, 7 * side));
    reference = fixed;
    return true;
}

} // namespace cv::nick::batch
