// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_EDITING_HPP
#define OPENCV_NICK_EDITING_HPP

#include <climits>

#include "opencv2/nick/result.hpp"
#include "opencv2/nick/stages.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! What becomes of the text that a PDF's page has already.
enum PdfText
{
    PDF_TEXT_KEEP = 0,    //!< words are added only where it has none
    PDF_TEXT_REPLACE = 1, //!< the text of an earlier OCR goes, and words are added where none are typed
    PDF_TEXT_ADD = 2      //!< it gets all the words as a second layer, for a page whose own text is garbled
};

//! What PageReader::create() can be told.
struct CV_EXPORTS ReaderParams
{
    ReaderParams() : maxPixels(1e9), maxSide(INT_MAX), salvage(false) {}

    double maxPixels; //!< a page with more is refused from its header, before memory is allocated for it
    int maxSide;      //!< the same for its width and its height
    String password;  //!< opens an encrypted PDF
    bool salvage;     //!< opens a document of which pages may be missing; PageReader::damage() then says why
};

//! What PageReader::readPart() gives of a page. An image file has no parts, so the first four give all of it.
enum PagePart
{
    PART_ALL = 0,
    PART_UNTYPED = 1,            //!< all but the typed text and the annotations
    PART_PICTURE = 2,            //!< what a new picture would replace; empty if there is no such thing
    PART_PICTURE_AND_SHAPES = 3, //!< the same for a page that is straightened by a warp that is not affine
    PART_NOTHING = 4,            //!< no pixels; a damaged page is still refused
    PART_BLANK = 5               //!< white, to stand for a damaged page; empty if the file does not tell its size
};

//! What PageReader::readPart() tells beside the pixels.
struct CV_EXPORTS PageNotes
{
    std::vector<String> warnings; //!< what is off in the page
    String profile;               //!< the bytes of the ICC profile that describes its colours, or none
};

//! What PageReader::sortText() is asked for.
struct CV_EXPORTS TextRequest
{
    TextRequest() : wantsTyped(false), wantsLayer(false), pdfText(PDF_TEXT_KEEP), sawType(true) {}

    bool wantsTyped; //!< puts typed words in the place of what was read of them
    bool wantsLayer; //!< fills PageText::layer
    int pdfText;     //!< the #PdfText that the layer is for
    bool sawType;    //!< false if the words were read from PART_UNTYPED
    PageWarp warp;   //!< by which the picture was straightened before it was read
    Size pixels;     //!< of the picture before that; it is needed only with a warp
    OCRResult
        untyped; //!< a second reading, of PART_UNTYPED at the same size, where PageText::needsUntyped asks for one
};

//! What was read from a page, sorted by what the page's file knows of it.
struct CV_EXPORTS PageText
{
    OCRResult text;  //!< all that a reader can see and is meant to
    OCRResult layer; //!< the page's own visible words that are not yet text
    bool isRedacted; //!< whether words were left out because they are marked for redaction
    //! Type or annotations lie on words that are not typed. Those come out rightly with TextRequest::untyped.
    bool needsUntyped;

    PageText(const OCRResult& text_ = OCRResult(), const OCRResult& layer_ = OCRResult())
        : text(text_), layer(layer_), isRedacted(false), needsUntyped(false)
    {}
};

class PageReader;

//! A page for PageWriter::editPage(). Nothing in it is read or checked again.
struct CV_EXPORTS PageEdit
{
    PageEdit() : index(0), dpiIsChosen(false), isLost(false), replacesPicture(false), sharesPaper(false) {}

    Ptr<PageReader> reader; //!< the file to keep as much of as the format can hold; empty for `image` alone
    int index;              //!< of the page in that file
    Mat image;              //!< as the reader gives it in colour, or a new picture; it may be empty with a reader
    Size2f dpi;             //!< of the image
    String profile;         //!< of its colours, as in PageNotes; PDF, PNG, TIFF and JPEG store one that suits the image
    bool dpiIsChosen;       //!< so a PDF's page takes its size from it, whatever size that gives
    bool isLost;            //!< the page is damaged, and the image is its PART_BLANK
    bool replacesPicture;   //!< the image was made from PART_PICTURE of a PDF's page, and takes its place
    PageWarp warp;          //!< by which it was straightened. The pages that one picture gives follow each other.
    PageText text;          //!< a PDF takes the layer, and the text formats take the text
    //! In inches. The picture is scaled to fit on it, and centred. A page that a PDF keeps needs a `warp` for that.
    Size2f paper;
    bool sharesPaper; //!< without `paper`, it takes that of an earlier such page that may be of the same size
};

//! @}

} // namespace nick
} // namespace cv

#endif
