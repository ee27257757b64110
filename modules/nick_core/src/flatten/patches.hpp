// SPDX-License-Identifier: Apache-2.0
// The dark patches that a closing leaves in the paper. Pictures, solid ink and the tints behind text are told from
// stains, shadows and margins.
#pragma once

#include "flatten/polarity.hpp"

namespace cv::nick {

/// A page's cells, with dark text on light paper.
struct Sheet
{
    Greys greys;
    Mat1b marks;       ///< as from darkMarks()
    Mat1b maxGradient; ///< as in Cells
    double inkContrast = 0;
    double inkGradient = 0; ///< that of an edge of the ink, for each grey level of its contrast
    int closingSide = 0;    ///< in cells
    Mat1b paper;            ///< the lightest greys, closed
    int paperGrey = 0;      ///< of the brighter paper that has text on it
    Mat1b around;           ///< the paper that encloses each cell on all four sides, up to that grey
};

Sheet sheetOf(const Greys& greys, const Mat1b& marks, const Mat1b& maxGradient, double inkContrast, const Scale& scale);

/// The cells of photographs.
Mat1b findPictures(const Sheet& sheet);

/// The cells of patches with a sharp contour.
struct Fills
{
    Mat1b solids; ///< ink that is too wide for the closing, such as that of a heading
    Mat1b tints;  ///< the background of darker text, such as a highlighter's
};

/// None of them touches `taken`.
Fills findFills(const Sheet& sheet, const Mat1b& taken);

} // namespace cv::nick
