// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OUTPUT_HPP
#define OPENCV_NICK_OUTPUT_HPP

#include <vector>

#include "opencv2/nick/input.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! What can be written, with its extensions. A page that holds only 0 and 255 is stored with one bit for each pixel.
enum FileFormat
{
    FORMAT_AUTO = 0,      //!< by the extension; beside those listed here, it takes JPEG and what imencode() writes
    FORMAT_TEXT = 1,      //!< `.txt`: plain text, with a form feed between pages
    FORMAT_TSV = 2,       //!< `.tsv`: Tesseract's twelve columns
    FORMAT_HOCR = 3,      //!< `.hocr`: hOCR, as XHTML
    FORMAT_ALTO = 4,      //!< `.xml`: ALTO 4, in pixels
    FORMAT_JSON = 5,      //!< `.json`: version 1 of the module's own format
    FORMAT_PDF = 6,       //!< `.pdf`: pictures under invisible, searchable text
    FORMAT_TIFF = 7,      //!< `.tif`, `.tiff`: G4 or LZW
    FORMAT_PNG = 8,       //!< `.png`: one page
    FORMAT_PBM = 9,       //!< `.pbm`: one page, in black and white only; it has no field for the resolution
    FORMAT_MARKDOWN = 10, //!< `.md`: GitHub's Markdown, with headings, lists and tables, and without running heads
    FORMAT_CSV = 11,      //!< `.csv`: the tables, with an empty row between them
    FORMAT_XLSX = 12      //!< `.xlsx`: a workbook with a sheet for each table
};

//! What a PDF shows of a scanned page. A typed page always stays as it is.
enum PdfPicture
{
    PDF_PICTURE_ORIGINAL = 0, //!< the picture itself
    PDF_PICTURE_BW = 1,       //!< what binarize() makes of it
    PDF_PICTURE_MIXED = 2     //!< sharp text over a small picture of the paper, in a fraction of the size
};

//! What PageWriter::create() can be told. All but `overwrite` concern PDFs alone.
struct CV_EXPORTS_W_SIMPLE WriterParams
{
    CV_WRAP WriterParams()
        : picture(PDF_PICTURE_ORIGINAL), text(PDF_TEXT_KEEP), upright(false), pdfa(false), overwrite(true),
          dropSignatures(false)
    {}

    CV_PROP_RW int picture;    //!< a #PdfPicture
    CV_PROP_RW int text;       //!< a #PdfText
    CV_PROP_RW bool upright;   //!< turns each page by quarters so that its text is upright, and changes no pixel
    CV_PROP_RW bool pdfa;      //!< writes PDF/A-2b
    CV_PROP_RW bool overwrite; //!< if not, close() throws when a file of that name exists
    //! Removes digital signatures that the new file cannot keep. Without it, such a file is refused.
    CV_PROP_RW bool dropSignatures;
};

/** @brief Gives the text of a document's pages, as UTF-8.

@param pages One result for each page.
@param format A #FileFormat, from FORMAT_TEXT to FORMAT_JSON, or FORMAT_MARKDOWN or FORMAT_CSV.
@param source The name of the file that the pages came from, for the formats that record it.
*/
CV_EXPORTS_W String formatPages(const std::vector<OCRResult>& pages, int format, const String& source = String());

/** @brief Writes a file page by page, without holding the pages in memory.

The file appears whole or not at all. The pages go to a temporary file, `.NAME.part` beside it, which close() flushes to
the disk and renames. A writer that fails, or is destroyed before close(), removes it and leaves an older file as it
was.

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
    @param source As in formatPages(); it is also the title of a new PDF. The new file is no more readable than a file
    of this name, or than one that copyPage() takes a page from.
    @param params A value that is out of range is an error. */
    CV_WRAP static Ptr<PageWriter> create(const String& filename, int format = FORMAT_AUTO,
                                          const String& source = String(), const WriterParams& params = WriterParams());

    //! As create(), for a file that encodedBytes() gives after close(). The format cannot be FORMAT_AUTO.
    CV_WRAP static Ptr<PageWriter> createInMemory(int format, const String& source = String(),
                                                  const WriterParams& params = WriterParams());

    virtual ~PageWriter();

    /** @param image Grey, BGR or BGRA (alpha ignored); 16 bits are stretched to 8, as in binarize().
    The text formats ignore it.
    @param dpi The resolution across and down, or 0x0 if it is not known. In a PDF, a picture without one, or
    a photograph that states 72 dpi, gets a page of an ordinary size.
    @param result What was read from an image of this size. The image formats ignore it. */
    CV_WRAP virtual void addPage(InputArray image, Size2f dpi = Size2f(), const OCRResult& result = OCRResult()) = 0;

    //! Completes the file, which needs at least one page.
    CV_WRAP virtual void close() = 0;

    /** @brief Adds a page of another file, and keeps as much of the original as the format can hold.

    A PDF takes a JPEG's compressed pixels and colour profile, and none of its metadata. It takes a PDF's page with its
    text, links and annotations, and the document's bookmarks, metadata and encryption with it. In every other case
    this is addPage() of what the reader gives.
    @param reader A PDF's pages should be copied in their order, from one reader.
    @param index Counted from 0.
    @param result What was read from that page, or nothing. A PDF takes only the page's own visible words that are not
    yet text. */
    CV_WRAP virtual void copyPage(const Ptr<PageReader>& reader, int index, const OCRResult& result = OCRResult()) = 0;

    //! As copyPage(), for a program that has read the page itself, perhaps in another process, and may have changed it.
    virtual void editPage(const PageEdit& page) = 0;

    //! Makes the new file no more readable than this one.
    virtual void restrictTo(const String& filename) = 0;

    /** What the pages so far have cost the original, such as its claim to be PDF/A. Ask before close() to decide. After
    it, a format for tables also tells if it has found none. */
    CV_WRAP virtual std::vector<String> writingWarnings() const = 0;

    //! The file that a writer in memory has made. It throws before close(), and for any other writer.
    CV_WRAP virtual std::vector<uchar> encodedBytes() const = 0;
};

//! @}

} // namespace nick
} // namespace cv

#endif
