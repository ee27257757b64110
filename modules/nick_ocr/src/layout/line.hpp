// SPDX-License-Identifier: Apache-2.0
// One stretch of text without a wide gap, in the plane of its own mapping.
#pragma once

#include "layout/page.hpp"

namespace cv::nick::layout {

/// Runs through evenly spaced points, and straight on beyond them.
struct Curve
{
    float left = 0, step = 1;
    std::vector<float> heights{0, 0};

    float at(float x) const;
    float slopeAt(float x) const { return (at(x + step) - at(x - step)) / (2 * step); }
};

/// A run of small type that stands over or under the baseline of its line.
struct Shift
{
    Box box;
    std::string text = {};
    float probability = 0; ///< that it is one, and has been read rightly
    bool isRaised = false;
};

struct Line
{
    SharedMapping mapping;
    std::vector<int> letters;  ///< shapes of about the line's height, from left to right
    std::vector<int> marks;    ///< punctuation, accents, and pieces of broken letters
    std::vector<int> shared;   ///< letters that touch those of another line
    int dropCap = -1;          ///< a drop capital, if there is one
    bool isCapApart = false;   ///< it is a word by itself
    std::vector<Shift> shifts; ///< from left to right; they are left out of its picture

    Box box;
    Curve baseline;
    float height = 0;              ///< of the median letter
    float ascent = 0, descent = 0; ///< how far the ink reaches from the baseline
    float trend = 0;          ///< the slope of the text here, which a short line takes from the long ones around it
    float regularity = 0;     ///< the share of the letters that stand on the baseline
    std::vector<Vec2f> skips; ///< spans from left to right that are left out of its picture

    /// Its letters and marks, which no other line has.
    std::vector<int> ownShapes() const;

    /// Its letters, marks and shared shapes.
    std::vector<int> shapes() const;
    /// In letter heights, which is roughly in letters.
    float length() const { return box.width / height; }
    /// The middle of the letters in this column.
    float middleAt(float x) const { return baseline.at(x) - height / 2; }
};

/// Fits the box, the baseline and the heights to the line's shapes. A short line keeps close to the slope `usual`.
void measure(Line& line, const std::vector<Box>& boxes, float usual);

/// The stretch of the line between these columns.
Line partOf(const Line& line, float left, float right);

/// A straight line without shapes, whose baseline runs between these points.
Line lineAlong(SharedMapping plane, Point2f left, Point2f right, float ascent);

/// A straight line through points, whose slope is drawn towards `usual` where they span less than some `height`s.
struct LineFit
{
    LineFit(const std::vector<Point2f>& points, float height, float usual);

    float at(float x) const { return centre.y + slope * (x - centre.x); }

    Point2f centre;
    float slope;
};

} // namespace cv::nick::layout
