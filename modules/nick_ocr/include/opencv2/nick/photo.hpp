// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_PHOTO_HPP
#define OPENCV_NICK_PHOTO_HPP

#include <vector>

#include "opencv2/nick/stages.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** @brief Finds a sheet of paper in a photograph.

@param photo 8-bit or 16-bit; grey, BGR or BGRA (alpha ignored); with sides of at most 100000 pixels.
@return Its four corners, clockwise from the top left. They count from the corner of the first pixel, and one may lie
outside the photograph. There are none for a scan that fills its frame, for several sheets, or if cropping could lose
some of the text.
*/
CV_EXPORTS_W std::vector<Point2f> findPage(InputArray photo);

/** @brief Finds each sheet in a photograph or on a flatbed, such as a few receipts.

@param photo As in findPage().
@return The corners of each, as findPage() gives them, for straighten(). The sheets are in reading order, row by row. An
open book is one sheet; see findGutter().
*/
CV_EXPORTS_W std::vector<std::vector<Point2f>> findPages(InputArray photo);

/** @brief Makes a photographed page flat, level and true in its proportions, and cuts away what lies around it.

It undoes perspective from the corners, and curls and folds from the edges and the lines of text. What sticks out of
the page, such as a note, stays in the picture, and fingers at the margin give way to paper. If it finds no page or
several, nothing is cut away: the text alone is levelled and straightened, and a flat, level scan is copied as it is. It
does not turn a page that lies sideways or upside down, and it leaves the colours as they are; see flatten().

@param photo As in findPage().
@param dst Of the same type, at about the resolution of the page's nearest part. It may be the photo itself. For a UMat,
the pixels are resampled on the OpenCL device, with the same bytes as on the CPU.
@param corners Four points as findPage() gives them; the first becomes the top left. Without them, the page is found.
Corners other than those that are found mean the part between them, and nothing that sticks out.
*/
CV_EXPORTS_W void straighten(InputArray photo, OutputArray dst, InputArray corners = noArray());

/** @overload
It also tells where each point of the photograph has gone. */
CV_EXPORTS void straighten(InputArray photo, OutputArray dst, InputArray corners, PageWarp& warp);

/** @brief Finds where the two pages of an open book meet.

@param spread A scan, or what straighten() gives.
@return The first column of the right page; or 0 if the picture is not wider than high, or if text runs across its
middle.
*/
CV_EXPORTS_W int findGutter(InputArray spread);

//! @}

} // namespace nick
} // namespace cv

#endif
