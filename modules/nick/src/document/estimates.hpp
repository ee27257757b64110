// SPDX-License-Identifier: Apache-2.0
// What binarize finds out about a page, from samples of it.
#pragma once

#include <opencv2/core.hpp>

#include "document/rules.hpp"

namespace cv::nick {

/// Some whole rows of an image, and some whole columns, each laid out as a row.
struct Lines
{
    Mat1b rows;
    Mat1b columns;
};

/// Whether the text is lighter than its ground: ink is the minority, and pulls the mean to its side of the median.
bool isLightOnDark(const Lines& grey);

/// The typical length of the runs of ink, in pixels. Runs count by the sharpness of their ends, so stains count little.
double estimateStrokeWidth(const Lines& grey, const Lines& binary);

/// The same pixels, `step` apart, of each of the images that the stages make.
struct PageSamples
{
    int step;
    Mat1b flat, light, slopes, ridges;
};

/// `moreInk` is from -1 to 1.
rules::Evidence estimateEvidence(const PageSamples& samples, double strokeWidth, double moreInk);

/// The value below which `share` of the pixels lie.
int percentile(const Mat1b& image, double share);

} // namespace cv::nick
