// SPDX-License-Identifier: Apache-2.0
// The samples that flatten takes of a page, and the scale that it finds in them.
#pragma once

#include <opencv2/core.hpp>

#include "flatten/page_types.hpp"

namespace cv::nick {

/// Some whole rows of a page, and some whole columns, each laid out as a row.
struct Lines
{
    Mat1b rows;
    Mat1b columns;

    /// The distance between the lines along an axis of this length. The first lies at half of it.
    static int spacing(int length);
    static int count(int length) { return divUp(length - spacing(length) / 2, spacing(length)); }
};

/// The resolution at which a page is worked on. Lengths are in pixels of the reduced page.
struct Scale
{
    static constexpr int MIN_CELL = 4, MAX_CELL = 32;

    int reduction = 1; ///< this many pixels each way are averaged into one
    double strokeWidth = 0;
    int cell = 0; ///< the side of a cell: a power of two near twice the stroke width
    rules::Smoothing smoothing{};

    Size reduced(Size page) const { return {divUp(page.width, reduction), divUp(page.height, reduction)}; }
    Size cells(Size page) const { return {divUp(page.width, reduction * cell), divUp(page.height, reduction * cell)}; }
};

/// `strokeWidth` is in pixels of the page, or 0 to estimate it.
Scale measureScale(const Lines& lines, double strokeWidth);

/// Statistics of the smoothed page, with one byte for each cell in each plane. Gradients are encoded by
/// encode_gradient().
struct Cells
{
    Mat1b minGrey, maxGrey, maxGradient;
    Mat1b centreGrey; ///< of the one pixel in the middle
    Mat1b maxMidGrey; ///< the largest min(grey, 255 - grey) before smoothing; 0 for black and white

    static constexpr int PLANES = 5;
    /// Takes the planes from one image, in which they are stacked in this order.
    explicit Cells(const Mat1b& planes);

    Cells operator()(const Rect& part) const;
};

/// Whether the page holds only 0 and 255.
bool isBlackAndWhite(const Cells& cells, const Scale& scale);

} // namespace cv::nick
