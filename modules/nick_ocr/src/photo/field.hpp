// SPDX-License-Identifier: Apache-2.0
// A smooth function of the plane, fitted to what is known of it at some points: a thin plate on a grid.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::photo {

/// Bilinear between its nodes, and constant beyond them.
struct Field
{
    /// All zero, over `area`, with `cells` along the longer side.
    Field(const Rect2f& area, int cells);

    float at(Point2f point) const;
    Point2f placeOf(Point node) const { return origin + Point2f(node) * cell; }

    Point2f origin;
    float cell;
    Mat1f nodes;
};

/// What a field should do. Observations that the others contradict lose their weight.
class FieldFit
{
public:
    explicit FieldFit(Field shape) : field_(std::move(shape)) {}

    /// It has this value at `point`.
    void addValue(Point2f point, float value, float weight);
    /// It rises evenly by this much between two points. The weight is for each cell of the way.
    void addDifference(Point2f from, Point2f to, float rise, float weight);

    /// More `stiffness` smooths over more cells. `slack` is the direction in which it should be level, if nothing else
    /// decides.
    Field solve(double stiffness, Point slack) const;

private:
    struct Observation
    {
        Point2f from, to; ///< equal for a value
        float target, weight;
    };

    Field field_;
    std::vector<Observation> observations_;
};

} // namespace cv::nick::photo
