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
    std::vector<EdgePoint> points;
    float support = 0;    ///< their mean evidence
    bool isFrame = false; ///< the sheet runs out of the picture here
};

struct Outline
{
    Quad corners{};
    std::array<Side, 4> sides; ///< each from the corner of its number to the next

    /// Around all of it.
    std::vector<Point2f> polygon() const;
    /// 255 for the pixels inside it.
    Mat1b mask(Size frame) const;
    Outline scaled(Point2f factors) const;
};

/// Follows the edges that run near the sides of `guess`, and keeps its corners.
Outline traceBetween(const Scene& scene, const Quad& guess);

/// As traceBetween(), but it moves the corners to where those edges meet.
Outline traceNear(const Scene& scene, const Quad& guess);

} // namespace cv::nick::photo
