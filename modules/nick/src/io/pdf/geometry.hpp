// SPDX-License-Identifier: Apache-2.0
// Where things lie on a PDF's page. Matrices are applied to column vectors.
#pragma once

#include <opencv2/core.hpp>

#include "io/pdf/objects.hpp"

namespace cv::nick::pdf {

constexpr double POINTS_PER_INCH = 72;
constexpr double SHORTEST_SIDE = 3, LONGEST_SIDE = 14400; ///< of a page's boxes in its units, by the standard

inline Matx33d scaling(double x, double y, double left = 0, double bottom = 0)
{
    return {x, 0, left, 0, y, bottom, 0, 0, 1};
}

/// From the six numbers of `cm`. Anything else is the identity.
Matx33d matrixOf(const std::vector<Object>& numbers);

/// The six numbers and `cm`.
std::string operatorOf(const Matx33d& matrix);

/// The upright box around the image of `box`.
Rect2d transformed(const Matx33d& matrix, const Rect2d& box);

/// Maps a picture's unit square to that of the page which shows it in this EXIF orientation.
Matx33d orientationMatrix(int orientation);

struct PageGeometry
{
    explicit PageGeometry(const Object& page);

    Rect2d box;       ///< what is shown, in the page's own units
    int rotation = 0; ///< 0, 90, 180 or 270 degrees clockwise
    Size2d inches;    ///< as it is shown

    /// From the unit square of the page as it is shown, to its own units.
    Matx33d fromShown() const;
};

} // namespace cv::nick::pdf
