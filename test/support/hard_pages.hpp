// SPDX-License-Identifier: Apache-2.0
// Seeded pages with known ink, of the kinds on which a binarizer loses it.
#pragma once

#include <opencv2/core.hpp>

namespace opencv_test {

struct KnownPage
{
    cv::Mat image;
    cv::Mat1b truth; ///< ink 0, paper 255, and greys where a pixel is partly ink
};

/// Lines of random words that fill `area`, as 255 on 0, with smooth outlines. Capitals are `height` pixels high.
cv::Mat1b drawWords(cv::RNG& random, cv::Size size, cv::Rect area, double height, double strokeWidth);

/// Lays `colour` over `page` as far as `cover` says. The page is floating point, grey or BGR.
void paint(cv::Mat& page, const cv::Mat1b& cover, const cv::Scalar& colour);

/// What a scanner makes of a floating-point page.
cv::Mat scanned(cv::RNG& random, const cv::Mat& page, double blur = 0.7, double noise = 2);

/// Smooth noise with a deviation of about 1, and bumps of about `bump` pixels.
cv::Mat1f clouds(cv::RNG& random, cv::Size size, double bump);

/// Grey writing on stained paper, with the other side showing through and a dark edge of the book.
KnownPage oldLetter(int seed);

/// A colour page with a header, a sidebar and a bubble, each with light text on dark.
KnownPage leaflet(int seed);

/// A colour page with a line in a colour that is as light as the paper, a yellow one, and two under highlighters.
KnownPage markedHandout(int seed);

/// A photograph in `place`, between lines of text. Its truth is white.
KnownPage illustratedPage(int seed, cv::Rect place);

/// The F-measure, in which pixels that are about half ink count neither way.
double inkScore(const cv::Mat1b& binary, const cv::Mat1b& truth);

} // namespace opencv_test
