// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OUTPUT_HPP
#define OPENCV_NICK_OUTPUT_HPP

#include <vector>

#include "opencv2/nick/ocr.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! What can be written, with its extensions. A page that holds only 0 and 255 is stored with one bit for each pixel.
enum FileFormat
{
    FORMAT_AUTO = 0, //!< by the extension; one that is not listed here goes to imencode(), without the resolution
    FORMAT_TEXT = 1, //!< `.txt`: plain text, with a form feed between pages
    FORMAT_TSV = 2,  //!< `.tsv`: Tesseract's twelve columns
    FORMAT_HOCR = 3, //!< `.hocr`: hOCR, as XHTML
    FORMAT_ALTO = 4, //!< `.xml`: ALTO 4, in pixels
    FORMAT_JSON = 5, //!< `.json`: version 1 of the module's own format
    FORMAT_PDF = 6,  //!< `.pdf`: G4 or JPEG pictures under invisible, searchable text; needs OCR::isAvailable()
    FORMAT_TIFF = 7, //!< `.tif`, `.tiff`: G4 or LZW
    FORMAT_PNG = 8,  //!< `.png`: one page
    FORMAT_PBM = 9   //!< `.pbm`: one page, in black and white only; it has no field for the resolution
};

/** @brief Gives the text of a document's pages, as UTF-8.

@param pages One result for each page.
@param format A #FileFormat, from FORMAT_TEXT to FORMAT_JSON.
@param source The name of the file that the pages came from, for the formats that record it.
*/
CV_EXPORTS_W String formatPages(const std::vector<OCRResult>& pages, int format, const String& source = String());

/** @brief Writes a file page by page, without holding the pages in memory.

The file appears whole or not at all. The pages go to a draft, `.NAME.part` beside it, which close() renames. A writer
that fails, or is destroyed before close(), removes the draft and leaves an older file as it was.

@code
Ptr<nick::PageWriter> pdf = nick::PageWriter::create("letter.pdf");
pdf->addPage(page, dpi, ocr->recognize(page, dpi));
pdf->close();
@endcode
*/
class CV_EXPORTS_W PageWriter
{
public:
    /** Checks the format, and writes nothing yet.
    @param filename In a folder that exists.
    @param format A #FileFormat.
    @param source As in formatPages(); it is also a PDF's title. */
    CV_WRAP static Ptr<PageWriter> create(const String& filename, int format = FORMAT_AUTO,
                                          const String& source = String());

    virtual ~PageWriter();

    /** @param image Grey, BGR or BGRA (alpha ignored); 16 bits are stretched to 8, as in binarize().
    The text formats ignore it.
    @param dpi The resolution across and down, or 0x0 if it is not known. A PDF then assumes 300.
    @param result What was read from an image of this size. The image formats ignore it. */
    CV_WRAP virtual void addPage(InputArray image, Size2f dpi = Size2f(), const OCRResult& result = OCRResult()) = 0;

    //! Completes the file, which needs at least one page.
    CV_WRAP virtual void close() = 0;
};

//! @}

} // namespace nick
} // namespace cv

#endif
