// SPDX-License-Identifier: Apache-2.0
// The upright rules that end a line of text. The border of a table's column does so however close the words come, but
// the lines of squared paper run through words.
#pragma once

#include "layout/mapping.hpp"

namespace cv::nick::layout {

class Barriers
{
public:
    /// A rule is a border if it runs through none of the `letters`, and if few of the other rules do.
    Barriers(const std::vector<Box>& rules, const std::vector<Box>& boxes, const std::vector<int>& letters);

    /// Whether any rule lies between these points.
    bool cross(Point2f a, Point2f b) const { return !between(a, b).empty(); }
    /// Whether a rule keeps two shapes of this height out of one line.
    bool part(const Box& a, const Box& b, float height) const;
    /// The `words`, cut at the borders.
    std::vector<std::vector<int>> parted(const std::vector<std::vector<int>>& words,
                                         const std::vector<Box>& boxes) const;

private:
    std::vector<int> between(Point2f a, Point2f b) const { return index_.within(grown(Box(a, b), 0, 0.5F)); }

    BoxIndex index_;
    std::vector<bool> isBorder_;
};

} // namespace cv::nick::layout
