// SPDX-License-Identifier: Apache-2.0
// The edge of a sheet, which may bend between its corners.
#pragma once

#include "photo/scene.hpp"

namespace cv::nick::photo {

struct EdgePoint
{
    Point2f place;
    float evidence; ///< from 0, where the edge is hidden and only guessed, to 1
};

struct Side
{
    /// The evidence from which an edge is in sight, and that which leaves no doubt.
    static constexpr float SEEN = 0.55F, CLEAR = 0.75F;

    std::vector<EdgePoint> points;
    float support = 0;    ///< their mean evidence
    bool isFrame = false; ///< the sheet runs out of the picture here
};

struct Outline
{
    Quad corners{};
    std::array<Side, 4> sides; ///< each from the corner of its number to the next
    Rect2f photo;              ///< the frame of the whole photograph

    /// Around all of it.
    std::vector<Point2f> polygon() const;
    /// 255 for the pixels inside it.
    Mat1b mask(Size frame) const;
    /// The shift follows the scaling.
    Outline scaled(Point2f factors, Point2f shift = {}) const;
};

/// Follows the edges that run near the sides of `guess`, and keeps its corners.
Outline traceBetween(const Scene& scene, const Quad& guess);

/// Follows the edges around the `core` of a sheet, and moves the corners to where they meet.
Outline traceAround(const Scene& scene, const Quad& guess, const Mat1b& core);

} // namespace cv::nick::photo
