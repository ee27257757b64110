// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_STAGES_HPP
#define OPENCV_NICK_STAGES_HPP

#include <algorithm>
#include <functional>
#include <vector>

#include "opencv2/nick/document.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! What a cell of a page holds, as flags.
enum CellFlag
{
    CELL_DARK_TEXT = 1,
    CELL_LIGHT_TEXT = 2,
    CELL_PICTURE = 4
};

//! What findMarks() has found out about each square cell of a page.
struct CV_EXPORTS PageCells
{
    Mat1b flags; //!< #CellFlag values
    int side;    //!< of a cell, in pixels

    //! Whether the cell of this pixel, or the nearest cell, has one of the `wanted` flags.
    bool at(Point2f pixel, int wanted) const
    {
        return (flags(std::min(std::max(cvFloor(pixel.y) / side, 0), flags.rows - 1),
                      std::min(std::max(cvFloor(pixel.x) / side, 0), flags.cols - 1)) &
                wanted) != 0;
    }
};

/** @brief binarize() for a program that goes on to analyse the page.

It does not dither pictures, whose dots would pass for small print, and it also looks for light text on a page that is
black and white already. The arguments are those of binarize().
*/
CV_EXPORTS PageCells findMarks(InputArray src, OutputArray dst, int polarity = POLARITY_AUTO);

/** @brief Resamples a page through any smooth mapping, bicubically. The CPU and OpenCL give the same bytes.

@param src As in binarize(), with sides of at most 100000 pixels.
@param dst Of the same type. It may be src itself.
@param size That of dst.
@param toSource Gives the place in src for one in dst. Both count from the corner of the first pixel. It is called for
a grid of points, from several threads.
@param fill The colour where src has no pixels.
*/
CV_EXPORTS void resamplePage(InputArray src, OutputArray dst, Size size,
                             const std::function<Point2f(Point2f)>& toSource, const Scalar& fill);

/** @brief How a picture was straightened, as plain data, so that what lay on it can follow.

Points count from the corner of the first pixel. */
struct CV_EXPORTS PageWarp
{
    enum
    {
        CELLS = 64
    };

    PageWarp() : columns(0, 0), sheet(0) {}

    Size source; //!< of the picture
    Size flat;   //!< of the straightened picture
    //! Where the corners of CELLS x CELLS even cells of the flat picture lie in the source, row by row.
    std::vector<Point2f> nodes;
    Range columns; //!< of the flat picture that make the page: all, or one side of a spread
    //! The corners of all sheets in the source, if it has several.
    std::vector<std::vector<Point2f>> sheets;
    int sheet;     //!< which of those this is
    Size2f inches; //!< of the page in a PDF; empty if it keeps the resolution of the source

    //! Whether it stands for a picture that stays as it is.
    bool empty() const { return nodes.empty(); }
    //! Of the page.
    Size size() const { return Size(columns.size(), flat.height); }

    //! From the page to the source. It goes on in straight lines beyond the page.
    Point2d toSource(Point2d point) const;
    //! The inverse.
    Point2d fromSource(Point2d point) const;
    //! Whether it only turns, scales and shifts.
    bool isAffine() const;
    //! Whether other pages of the same source come before this one, and whether others follow it.
    bool hasEarlier() const { return sheet > 0 || columns.start > 0; }
    bool hasLater() const { return sheet + 1 < static_cast<int>(sheets.size()) || columns.end < flat.width; }
    //! False for a point of the source that belongs to another sheet, or to the other side of the spread.
    bool owns(Point2d point) const;

    //! Straightens another picture of the same page, which may be finer or coarser.
    Mat apply(const Mat& picture) const;
    //! Where a box goes in such a picture of this size.
    Rect2d apply(const Rect2d& box, Size picture) const;
};

//! @}

} // namespace nick
} // namespace cv

#endif
