// SPDX-License-Identifier: Apache-2.0
// Whether the text is darker or lighter than its background: on a page as a whole, and in its regions.
#pragma once

#include "flatten/survey.hpp"

namespace cv::nick {

/// The greys of a page's cells, as they are or inverted.
struct Greys
{
    Mat1b minGrey, maxGrey;
    Mat1b background; ///< the grey of the majority nearby

    Greys operator()(const Rect& part) const { return {minGrey(part), maxGrey(part), background(part)}; }
    Greys inverted() const { return {Mat1b(~maxGrey), Mat1b(~minGrey), Mat1b(~background)}; }
};

Greys greysOf(const Cells& cells);

/// How far each cell's thin dark marks lie below the background. A step in the background, as at a frame, is no mark.
Mat1b darkMarks(const Greys& greys);

/// The contrast of typical marks, given those of each cell; at least 1.
double typicalContrast(const Mat1b& marks);

/// Whether the light marks outweigh the dark ones.
bool isMostlyLight(const Mat1b& background, const Mat1b& dark, const Mat1b& light);

/// The cells of panels with light text, such as headers and sidebars, on a page of dark text.
Mat1b findLightRegions(const Greys& greys, const Mat1b& dark, const Mat1b& light, double inkContrast);

} // namespace cv::nick
