// SPDX-License-Identifier: Apache-2.0
// How much a line looks like text, before it is read.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// From this likeness on, a line looks like text.
constexpr float LIKE_TEXT = 0.5F;

struct Appearance
{
    float likeness = 0;   ///< from 0 to 1: text has several letters on a baseline, and clean paper around them
    float clutter = 0;    ///< the ink around the line that is in no good line, over the line's own
    float contrast = 0;   ///< how far its letters are below white
    bool isHeavy = false; ///< it is mostly ink, as light text on a tight bar is

    bool isClear() const { return clutter < 0.3F; }
};

/// What lies around the lines of a page.
class Surroundings
{
public:
    /// The `boxes` are those that the lines were found in.
    Surroundings(const Page& page, const std::vector<Box>& boxes, const std::vector<Line>& lines);

    Appearance appearanceOf(const Line& line) const;

private:
    /// From 0 to 1, by the line's own shapes.
    float shapeScoreOf(const Line& line) const;
    float clutterAround(const Line& line) const;

    const Page& page_;
    const std::vector<Box>& boxes_;
    std::vector<bool> inGoodLine_;
    BoxIndex index_;
    BoxIndex halftones_; ///< in the source
};

} // namespace cv::nick::layout
