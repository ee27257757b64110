// SPDX-License-Identifier: Apache-2.0
// What a line and its shapes look like, as features of the text network. A change here needs it to be trained again.
#pragma once

#include "layout/line.hpp"
#include "learned/model.hpp"

namespace cv::nick::layout {

class Appearance
{
public:
    /// The `boxes` are those that the lines were found in.
    Appearance(const Page& page, const std::vector<Box>& boxes, const std::vector<Line>& lines);

    /// Its size, its order and the ink around it.
    void describeLine(learned::Features& features, const Line& line) const;
    /// Some of the letters of a line, or all of them.
    void describeLetters(learned::Features& features, const Line& line, const std::vector<int>& letters) const;

private:
    const Page& page_;
    const std::vector<Box>& boxes_;
    BoxIndex index_;           ///< of all shapes, in the source
    std::vector<bool> inWord_; ///< whether a shape belongs to a line of several letters
    std::vector<float> contrasts_;
    float usualContrast_;
};

} // namespace cv::nick::layout
