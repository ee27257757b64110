// SPDX-License-Identifier: Apache-2.0
// A line that a network has found, and how it is cut out of the source and read.
#pragma once

#include "engines/engine.hpp"
#include "layout/mapping.hpp"
#include "reading/vote.hpp"

namespace cv::nick {

/// A rectangle in the source, at any angle.
struct TextArea
{
    /// Its line runs along the side that is nearer to `direction`; or along the longer side, if that is far longer.
    static TextArea of(const RotatedRect& rectangle, Point2f direction = {1, 0});
    static TextArea of(const layout::Box& box) { return {box.tl(), {1, 0}, box.size()}; }

    Point2f down() const { return {-along.y, along.x}; }
    Point2f middle() const { return toSource(Point2f(size) / 2); }
    /// In degrees, clockwise.
    float angle() const { return std::atan2(along.y, along.x) * static_cast<float>(180 / CV_PI); }
    /// From the area's own coordinates, which have the source's scale.
    Point2f toSource(Point2f point) const { return corner + point.x * along + point.y * down(); }
    Point2f fromSource(Point2f point) const { return {(point - corner).dot(along), (point - corner).dot(down())}; }
    /// The part of it, or around it, that has these coordinates.
    TextArea part(const layout::Box& box) const { return {toSource(box.tl()), along, box.size()}; }
    TextArea upsideDown() const { return {toSource(Point2f(size)), -along, size}; }
    /// In this area's coordinates.
    layout::Box boxOf(const TextArea& other) const;
    Rect boxInSource() const;

    Point2f corner; ///< at the start and the top of the line
    Point2f along;  ///< of length 1
    Size2f size;
};

/// How an area is shown to the network.
struct AreaStyle
{
    float stretch = 1;       ///< of the width
    std::string alphabet;    ///< as for Network::readViews()
    bool isThorough = false; ///< six pictures of it are read as one, which helps with handwriting
};

/// The words' boxes are in the source, and their `left` and `right` in the area.
Words readArea(Network& network, const Mat& source, const TextArea& area, const AreaStyle& style = {});

ReadLine lineOf(const Words& words);

} // namespace cv::nick
