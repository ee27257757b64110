// SPDX-License-Identifier: Apache-2.0
// The picture of one line as a recogniser wants it: level, straight, of a set height, and without its neighbours.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// The coordinates of OpenCV's warps and of Tesseract are shorts, and a sloping line is longer than it is wide.
constexpr float MAX_STRIP_COLUMNS = 22000;

/// Lengths are shares of the line's ascent, unless they are said to be in pixels.
struct StripStyle
{
    int rows = 0;             ///< in pixels; 0 keeps the scale of the source
    float margin = 0;         ///< over the ascenders and under the descenders
    float smoothing = 0;      ///< the deviation of a Gaussian blur
    float stretch = 1;        ///< of the width
    float gamma = 1;          ///< above 1, it darkens pale strokes
    bool keepsOthers = false; ///< leaves rules and the ink of other lines in the picture
    float mending = 0;        ///< the share of the picture that is mended()
};

class Strip
{
public:
    /// Resamples the page's picture, once, and makes dark text on white paper of it.
    Strip(const Page& page, const Line& line, const StripStyle& style);

    Mat1b grey;
    Mat1b ink;      ///< 255 on the line's own shapes
    Range capitals; ///< the rows from the top of the highest letters to the baseline

    /// The box in the source around this part of the strip.
    Rect boxInSource(const Rect& box) const;
    /// Where the left edge of this column lies across the line's plane.
    float xInPlane(int column) const { return columns_.at(std::min<size_t>(column, columns_.size() - 1)).x; }
    /// Where the corner of this pixel lies in the plane of the strip's `line`.
    Point2f inPlane(const Line& line, Point pixel) const;

private:
    /// The left edge of one column of pixels.
    struct Column
    {
        Point2f top, bottom; ///< in the source
        float x;             ///< in the line's plane
    };

    /// Returns how far the capital covers each pixel of its columns, from 0 to 255.
    Mat1b addDropCap(const Page& page, const Line& line, float top, float bottom);
    void addColumns(const Line& line, float top, float bottom, float step);
    void keepColumns(int count);
    /// Whitens a shift, and closes the gap that it leaves.
    void leaveOut(const Box& shift, const Line& line);
    /// The corner of `image` lies at `origin` of the source. Beyond its edges, the values are `outside`, or if that is
    /// negative, those of the edge.
    Mat sample(const Mat& image, int factor, int interpolation, Point origin = {}, int outside = -1) const;
    /// Sets `ink`. The line's letters stand in these rows.
    void findOwnInk(const Page& page, const Line& line, Range band);

    std::vector<Column> columns_;
    int rows_;
};

} // namespace cv::nick::layout
