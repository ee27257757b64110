// SPDX-License-Identifier: Apache-2.0
// Where things lie on a PDF's page. Matrices are applied to column vectors.
#pragma once

#include <opencv2/core.hpp>

#include "pdf/objects.hpp"

namespace cv::nick::pdf {

constexpr double POINTS_PER_INCH = 72;
constexpr double SHORTEST_SIDE = 3, LONGEST_SIDE = 14400; ///< of a page's boxes in its units, by the standard
inline const Rect2d UNIT_SQUARE(0, 0, 1, 1);

inline Matx33d scaling(double x, double y, double left = 0, double bottom = 0)
{
    return {x, 0, left, 0, y, bottom, 0, 0, 1};
}

/// From the six numbers of `cm`. Anything else is the identity.
Matx33d matrixOf(const std::vector<Object>& numbers);

/// The six numbers and the operator.
std::string operatorOf(const Matx33d& matrix, const char* name = "cm");

/// Empty for anything but an array of four numbers.
Rect2d rectangleOf(Object array);
Object arrayOf(const Rect2d& box);

Point2d transformed(const Matx33d& matrix, Point2d point);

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

    /// In its own units.
    Size2d shownSize() const { return rotation % 180 == 0 ? box.size() : Size2d(box.height, box.width); }
    /// From the unit square of the page as it is shown, to its own units.
    Matx33d fromShown() const;
    /// The same from a picture of the page, which has this size and counts from the top.
    Matx33d fromPicture(Size2d size) const { return fromShown() * scaling(1 / size.width, -1 / size.height, 0, 1); }
};

} // namespace cv::nick::pdf
