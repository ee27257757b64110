// SPDX-License-Identifier: Apache-2.0
// Whether the text is darker or lighter than its ground: on a page as a whole, and in its regions.
#pragma once

#include "document/survey.hpp"

namespace cv::nick {

/// The greys of a page's cells, as they are or inverted.
struct Greys
{
    Mat1b darkest, lightest;
    Mat1b ground; ///< the grey of the majority nearby

    Greys operator()(const Rect& part) const { return {darkest(part), lightest(part), ground(part)}; }
    Greys inverted() const { return {Mat1b(~lightest), Mat1b(~darkest), Mat1b(~ground)}; }
};

Greys greysOf(const Cells& cells);

/// How far each cell's thin dark marks lie below the ground. A step in the ground, as at a frame, is no mark.
Mat1b darkMarks(const Greys& greys);

/// The depth of typical marks, given those of each cell; at least 1.
double typicalDepth(const Mat1b& marks);

/// Whether the light marks outweigh the dark ones.
bool isMostlyLight(const Mat1b& ground, const Mat1b& dark, const Mat1b& light);

/// The cells of panels with light text, such as headers and sidebars, on a page of dark text.
Mat1b findLightRegions(const Greys& greys, const Mat1b& dark, const Mat1b& light, double inkDepth);

} // namespace cv::nick
