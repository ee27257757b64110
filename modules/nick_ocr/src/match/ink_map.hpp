// SPDX-License-Identifier: Apache-2.0
// A page's ink in a form that depends little on how it was taken: flat, level, cropped, and of a set size and contrast.
#pragma once

#include "layout/mapping.hpp"

namespace cv::nick::match {

/// Of a page's longer side. What lies nearer to its edge differs from capture to capture.
constexpr float RIM = 0.012F;

/// A small picture of a page, in logarithms of its light.
struct Tints
{
    Mat1b paper; ///< how much darker the paper is than the paper around it
    Mat1b print; ///< how much the strokes darken that paper
};

/// The ink in and around a map, at a resolution of its own.
struct Detail
{
    Mat1b picture;    ///< grey if there is a `gain`, and otherwise ink
    Rect2f area;      ///< that it covers, in the map's pixels
    Mat1b unreliable; ///< of the same area
    Size map;
    double letter = 0; ///< the height of its letters in pixels
    Tints tints = {};  ///< of the same area
    double gain = 0;   ///< from the contrast of its strokes to the levels of ink

    /// From the map to a picture of this size that covers the area, and back.
    Point2f fromMap(Point2f point, Size2f size) const
    {
        return {(point.x - area.x) * size.width / area.width, (point.y - area.y) * size.height / area.height};
    }
    Point2f toMap(Point2f point, Size2f size) const
    {
        return area.tl() + Point2f(point.x * area.width / size.width, point.y * area.height / size.height);
    }

    /// For a map that has nothing finer.
    static Detail of(const Mat1b& ink, const Mat1b& unreliable)
    {
        return {ink, Rect(Point(), ink.size()), unreliable, ink.size()};
    }
};

struct InkMap
{
    Mat1b ink;                     ///< 0 for paper, and about 200 for a stroke; empty for a blank page
    Mat1b unreliable;              ///< 255 at the paper's edge, which differs from capture to capture
    layout::SharedMapping mapping; ///< from the page to the map
    Detail detail = {};            ///< of the whole page
};

/// From any type of image that a page may have.
InkMap mapInk(const Mat& page, bool withDetail = false);

} // namespace cv::nick::match
