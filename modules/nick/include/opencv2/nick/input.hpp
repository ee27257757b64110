// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_INPUT_HPP
#define OPENCV_NICK_INPUT_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** @brief Reads the pages of an image file, one at a time, as they are meant to be seen.

It takes PNG, JPEG, TIFF, WebP, JPEG 2000, BMP, PNM and GIF, and goes by the content, not the name. The orientation is
applied, transparency is laid over white, and palettes and CMYK are resolved. A file that is empty, truncated or damaged
is an exception that names it and the cause. Many threads can share one reader.
*/
class CV_EXPORTS_W PageReader
{
public:
    /** The format that the file's first bytes announce, such as "PNG", or an empty string. It also knows "PDF", "HEIF",
    "AVIF", "JPEG XL" and "PAM", which create() refuses. Throws if the file cannot be read. */
    CV_WRAP static String detectFormat(const String& filename);

    /** @param filename The file, which must stay in place while the reader is used.
    @param maxPixels A page with more pixels is refused from its header, before memory is allocated for it. */
    CV_WRAP static Ptr<PageReader> create(const String& filename, double maxPixels = 1e9);

    virtual ~PageReader();

    //! At least 1. Only TIFF has more; its previews and masks are not counted.
    CV_WRAP virtual int pageCount() const = 0;

    /** @param page CV_8U; or CV_16U if the file holds more than 8 bits of information, with 10, 12 or 14 bits moved up
    to fill the range.
    @param index Counted from 0.
    @param keepColor Gives BGR for a page in colour. Otherwise every page is grey.
    @return The resolution across and down, in dots per inch; 0x0 if the file does not state it. */
    CV_WRAP virtual Size2f read(OutputArray page, int index = 0, bool keepColor = false) const = 0;
};

//! Reads one page and returns its resolution. It is short for PageReader::create() and PageReader::read().
CV_EXPORTS_W Size2f readPage(const String& filename, OutputArray page, int index = 0, bool keepColor = false);

//! @}

} // namespace nick
} // namespace cv

#endif
