// SPDX-License-Identifier: Apache-2.0
// Boxes, and finding those near a place.
#pragma once

#include <cmath>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::layout {

using Box = Rect2f;

inline float rightOf(const Box& box)
{
    return box.x + box.width;
}

inline float bottomOf(const Box& box)
{
    return box.y + box.height;
}

inline Point2f middleOf(const Box& box)
{
    return {box.x + box.width / 2, box.y + box.height / 2};
}

inline float longerSide(const Box& box)
{
    return std::max(box.width, box.height);
}

inline Box grown(const Box& box, float across, float down)
{
    return {box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down};
}

inline Box transposed(const Box& box)
{
    return {box.y, box.x, box.height, box.width};
}

/// The columns that both cover; less than 0 by the gap between them.
inline float overlapX(const Box& a, const Box& b)
{
    return std::min(rightOf(a), rightOf(b)) - std::max(a.x, b.x);
}

/// The rows that both cover; less than 0 by the gap between them.
inline float overlapY(const Box& a, const Box& b)
{
    return std::min(bottomOf(a), bottomOf(b)) - std::max(a.y, b.y);
}

/// The larger over the smaller.
inline float ratioOf(float a, float b)
{
    return std::max(a, b) / std::max(std::min(a, b), 1e-3F);
}

/// The bounding box of the `chosen` boxes.
inline Box unionOf(const std::vector<Box>& boxes, const std::vector<int>& chosen)
{
    Box all;
    for (const int i : chosen)
        all |= boxes[i];
    return all;
}

/// The bounding box of the points that are added to it.
struct PointBounds
{
    void add(Point2f point)
    {
        low = Point2f(std::min(low.x, point.x), std::min(low.y, point.y));
        high = Point2f(std::max(high.x, point.x), std::max(high.y, point.y));
    }

    Box box() const { return {low, high}; }

    Point2f low{HUGE_VALF, HUGE_VALF}, high{-HUGE_VALF, -HUGE_VALF};
};

/// A grid that lists the boxes which touch each of its cells.
class BoxIndex
{
public:
    /// Indexes only the `chosen` boxes.
    BoxIndex(std::vector<Box> boxes, const std::vector<int>& chosen);
    explicit BoxIndex(const std::vector<Box>& boxes);

    /// The boxes that overlap `area`, each once.
    std::vector<int> within(const Box& area) const;

private:
    Rect cellsOf(const Box& box) const;

    std::vector<Box> boxes_;
    Box bounds_;
    float side_;
    Size size_;
    std::vector<std::vector<int>> cells_;
};

/// The sets of boxes that overlap, directly or through others.
std::vector<std::vector<int>> clustersOf(const std::vector<Box>& boxes);

/// One box of whole pixels around each such set.
std::vector<Rect> mergeOverlapping(const std::vector<Box>& boxes);

} // namespace cv::nick::layout
