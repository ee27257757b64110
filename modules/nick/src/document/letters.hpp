// SPDX-License-Identifier: Apache-2.0
// The blobs of a black-and-white page as letters: their size, their direction, and what among them is no text.
#pragma once

#include <vector>

#include "document/blobs.hpp"

namespace cv::nick {

struct Shape
{
    Rect box;
    int area = 0;
};

/// By the blobs' numbers.
std::vector<Shape> shapesOf(const Blobs& blobs);

/// The typical height of the shapes that could be letters; 0 if there is none.
int letterHeight(const std::vector<Shape>& shapes);

/// Whether letters follow each other more closely down the page than across it.
bool runsDownwards(const Mat1b& binary, const std::vector<Shape>& shapes);

/// A copy without the blobs that are several letters high.
Mat1b withoutPictures(const Mat1b& binary, int height);

/// Erases rules, frames and the specks that are far from any letter.
void eraseNonText(Mat1b& binary, int height);

/// Whether columns of running text stand side by side. The narrower ones of a receipt or a table do not count.
bool hasColumns(const Mat1b& binary, int height);

/// Turns each level dark bar with an unbroken rim into its negative, in both images, so that light text on it is read.
void invertBanners(Mat1b& binary, Mat1b grey, int height);

/// Whether there is a dark bar that could hold light text.
bool hasBanner(const Mat1b& binary, int height);

/// Up to `count` stretches of level lines of text, longest first.
std::vector<Rect> findLineSamples(const Mat1b& binary, int height, size_t count);

} // namespace cv::nick
