// SPDX-License-Identifier: Apache-2.0
// Takes what is no text off a black-and-white page, whose letters have the given height.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/// A copy without the blobs that are several letters high.
Mat1b withoutPictures(const Mat1b& binary, int height);

/// Erases rules, frames and the specks that are far from any letter.
void eraseNonText(Mat1b& binary, int height);

/// Turns each level dark bar with an unbroken rim into its negative, in both images, so that light text on it is read.
void invertBanners(Mat1b& binary, Mat1b grey, int height);

/// Whether there is a dark bar that could hold light text.
bool hasBanner(const Mat1b& binary, int height);

} // namespace cv::nick
