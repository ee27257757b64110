// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_INPUT_HPP
#define OPENCV_NICK_INPUT_HPP

#include <vector>

#include "opencv2/nick/editing.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** @brief Reads the pages of an image file or a PDF, one at a time, as they are meant to be seen.

It takes PNG, JPEG, TIFF, HEIC, WebP, JPEG 2000, BMP, PNM, GIF and PDF, and goes by the content, not the name. The
orientation is applied, transparency is removed, and palettes and CMYK are resolved. A PDF's page comes at the
resolution of its finest content; one that is more than a scan needs Poppler's programs. A file that is
empty, truncated or damaged is an exception that names it and the cause. Many threads can share one reader.
*/
class CV_EXPORTS_W PageReader
{
public:
    /** The format that the file's first bytes announce, such as "PNG", or an empty string. It also knows
    "AVIF", "JPEG XL" and "PAM", which create() refuses. Throws if the file cannot be read. */
    CV_WRAP static String detectFormat(const String& filename);

    /** @param filename The file, which must stay in place while the reader is used.
    @param maxPixels A page with more pixels is refused from its header, before memory is allocated for it.
    @param password Opens an encrypted PDF. */
    CV_WRAP static Ptr<PageReader> create(const String& filename, double maxPixels = 1e9,
                                          const String& password = String());

    /** @overload */
    static Ptr<PageReader> create(const String& filename, const ReaderParams& params);

    //! As create(), for the content of a file. The reader keeps a copy of it.
    CV_WRAP static Ptr<PageReader> createInMemory(const std::vector<uchar>& bytes, double maxPixels = 1e9,
                                                  const String& password = String());

    virtual ~PageReader();

    //! At least 1. TIFF, HEIC and PDF can have more; previews and masks are not counted.
    CV_WRAP virtual int pageCount() const = 0;

    /** @param page CV_8U; or CV_16U if the file holds more than 8 bits of information, with 10, 12 or 14 bits moved up
    to fill the range.
    @param index Counted from 0.
    @param keepColor Gives BGR for a page in colour. Otherwise every page is grey.
    @return The resolution across and down, in dots per inch; 0x0 if the file does not state it. */
    CV_WRAP virtual Size2f read(OutputArray page, int index = 0, bool keepColor = false) const = 0;

    /** Whether this page of a PDF has text, and nothing beside it that OCR could add to. A scan with a few typed lines
    on it has not, and neither has a typed page with a picture that may show words. */
    CV_WRAP virtual bool pageHasText(int index) const = 0;

    //! What is off in the file and in the pages read so far, though they could be read, such as a fax's bad line.
    CV_WRAP virtual std::vector<String> readingWarnings() const = 0;

    /** @brief Puts the words that a PDF's page holds as text in the place of what OCR has made of them.

    Only typed words that can be seen, and that say what the page shows, are taken. Their confidence is 100. Words that
    are marked for redaction are left out. For any other file, it changes nothing.
    @param index Counted from 0.
    @param recognized What OCR has read from the picture that read() gives. */
    CV_WRAP virtual OCRResult withTypedText(int index, const OCRResult& recognized) const = 0;

    //! As detectFormat() names it.
    virtual String formatName() const = 0;
    //! Why pages may be missing from a document that was opened with ReaderParams::salvage. Empty if none are.
    virtual String damage() const = 0;
    //! False for a page of a PDF that is mainly typed, and so should not be straightened.
    virtual bool pageIsScan(int index) const = 0;

    //! As read(), for a #PagePart. The reader does not keep the warnings in `notes`.
    virtual Size2f readPart(OutputArray page, int index, int part, bool keepColor, PageNotes& notes) const = 0;

    //! What withTypedText() and PageWriter::copyPage() do with a result. `picture` is what was read, or empty.
    virtual PageText sortText(int index, const OCRResult& recognized, const TextRequest& request,
                              const Mat& picture) const = 0;
};

//! Reads one page and returns its resolution. It is short for PageReader::create() and PageReader::read().
CV_EXPORTS_W Size2f readPage(const String& filename, OutputArray page, int index = 0, bool keepColor = false);

//! @}

} // namespace nick
} // namespace cv

#endif
