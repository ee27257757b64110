// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OUTPUT_HPP
#define OPENCV_NICK_OUTPUT_HPP

#include <vector>

#include "opencv2/nick/ocr.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

enum TextFormat
{
    FORMAT_TEXT = 0, //!< plain text, with a form feed between pages
    FORMAT_TSV = 1,  //!< Tesseract's twelve columns
    FORMAT_HOCR = 2, //!< hOCR, as XHTML
    FORMAT_ALTO = 3, //!< ALTO 4, in pixels
    FORMAT_JSON = 4  //!< version 1 of the module's own format
};

/** @brief Writes the pages of a document as UTF-8.

@param pages One result for each page.
@param format A #TextFormat.
@param imageName The file that the pages came from, for the formats that record it.
*/
CV_EXPORTS_W String formatPages(const std::vector<OCRResult>& pages, int format, const String& imageName = String());

//! Builds a PDF whose pages are pictures with invisible, searchable text over them.
class CV_EXPORTS_W SearchablePdf
{
public:
    //! Throws if OCR::isAvailable() is false.
    CV_WRAP static Ptr<SearchablePdf> create(const String& title = String());

    virtual ~SearchablePdf();

    /** @param picture What the page shows, of the size that `result` was read from: the original, or binarize()'s
    page. One that holds only 0 and 255 is stored as G4, and any other as JPEG.
    @param result The page's text.
    @param dpi Gives the page its size; 300 if empty. */
    CV_WRAP virtual void addPage(InputArray picture, const OCRResult& result, Size2f dpi = Size2f()) = 0;

    //! The file's bytes, with the pages so far; there must be at least one.
    CV_WRAP virtual std::vector<uchar> bytes() const = 0;
};

//! @}

} // namespace nick
} // namespace cv

#endif
