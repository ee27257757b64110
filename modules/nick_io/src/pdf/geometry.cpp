// SPDX-License-Identifier: Apache-2.0
#include "pdf/geometry.hpp"

#include <qpdf/QPDFPageObjectHelper.hh>

#include "support/text/text.hpp"

namespace cv::nick::pdf {

Rect2d rectangleOf(Object array)
{
    if (!array.isRectangle())
        return {};
    const Object::Rectangle corners = array.getArrayAsRectangle();
    return {Point2d(corners.llx, corners.lly), Point2d(corners.urx, corners.ury)};
}

Object arrayOf(const Rect2d& box)
{
    return Object::newArray(Object::Rectangle(box.x, box.y, box.br().x, box.br().y));
}

Point2d transformed(const Matx33d& matrix, Point2d point)
{
    const Vec3d moved = matrix * Vec3d(point.x, point.y, 1);
    return {moved[0], moved[1]};
}

Matx33d matrixOf(const std::vector<Object>& numbers)
{
    if (numbers.size() != 6)
        return Matx33d::eye();
    const auto at = [&](int index) { return numberOr(numbers[index], 0); };
    return {at(0), at(2), at(4), at(1), at(3), at(5), 0, 0, 1};
}

std::string operatorOf(const Matx33d& matrix, const char* name)
{
    std::ostringstream out = neutralStream();
    out.precision(7);
    for (int column = 0; column < 3; column++)
        out << matrix(0, column) << ' ' << matrix(1, column) << ' ';
    return out.str() + name + '\n';
}

Rect2d transformed(const Matx33d& matrix, const Rect2d& box)
{
    const Vec3d middle = matrix * Vec3d(box.x + box.width / 2, box.y + box.height / 2, 1);
    const auto extent = [&](int row) {
        return std::abs(matrix(row, 0) * box.width) + std::abs(matrix(row, 1) * box.height);
    };
    return {middle[0] - extent(0) / 2, middle[1] - extent(1) / 2, extent(0), extent(1)};
}

Matx33d orientationMatrix(int orientation)
{
    const int index = orientation >= 1 && orientation <= 8 ? orientation - 1 : 0;
    const bool mirrorsX = index % 4 == 1 || index % 4 == 2, mirrorsY = index % 4 >= 2;
    // EXIF transposes about the diagonal from the top left, and a PDF counts from the bottom left.
    const Matx33d transposed = index >= 4 ? Matx33d(0, -1, 1, -1, 0, 1, 0, 0, 1) : Matx33d::eye();
    return scaling(mirrorsX ? -1 : 1, mirrorsY ? -1 : 1, mirrorsX ? 1 : 0, mirrorsY ? 1 : 0) * transposed;
}

PageGeometry::PageGeometry(const Object& page)
{
    const Rect2d letter(0, 0, 612, 792); // what readers assume
    const auto inherited = [&](const char* key) { return QPDFPageObjectHelper(page).getAttribute(key, false); };
    box = rectangleOf(inherited("/MediaBox"));
    box = box.empty() ? letter : box;
    if (const Rect2d cropped = box & rectangleOf(inherited("/CropBox")); !cropped.empty())
        box = cropped;
    const double degrees = std::fmod(numberOr(inherited("/Rotate"), 0), 360);
    rotation = std::fmod(degrees, 90) == 0 ? (static_cast<int>(degrees) + 360) % 360 : 0;
    const double unit = numberOr(entry(page, "/UserUnit"), 1);
    inches = shownSize() * (unit > 0 ? unit : 1) / POINTS_PER_INCH;
}

Matx33d PageGeometry::fromShown() const
{
    // The orientations that undo no turn, and one, two and three quarters.
    static constexpr std::array UNDO{1, 8, 3, 6};
    return scaling(box.width, box.height, box.x, box.y) * orientationMatrix(UNDO.at(rotation / 90));
}

} // namespace cv::nick::pdf
