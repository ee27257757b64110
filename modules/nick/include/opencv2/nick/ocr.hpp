// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OCR_HPP
#define OPENCV_NICK_OCR_HPP

#include <functional>
#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! What an image holds.
enum OCRMode
{
    OCR_MODE_PAGE = 0,   //!< a page, with or without columns
    OCR_MODE_BLOCK = 1,  //!< one block of lines
    OCR_MODE_LINE = 2,   //!< one line
    OCR_MODE_WORD = 3,   //!< one word
    OCR_MODE_SPARSE = 4, //!< scattered text, in no order
    OCR_MODE_PLATE = 5   //!< a number plate; for Tesseract alone, a close crop with one row of capitals and digits
};

//! The steps that prepare an image, as flags. OCR_MODE_PLATE has its own, which only PREPARE_NONE switches off.
enum PrepareFlags
{
    PREPARE_NONE = 0,        //!< the engine gets the image as it is, in 8 bits
    PREPARE_POLARITY = 1,    //!< inverts light text on a dark ground
    PREPARE_FLATTEN = 2,     //!< reads from flatten()'s grey, and finds the lines in binarize()'s black and white
    PREPARE_DESKEW = 4,      //!< levels lines at any slope, and those that fan out as in a photo from one side
    PREPARE_ORIENTATION = 8, //!< turns a page, or a label on it, that lies sideways or upside down
    PREPARE_SCALE = 16,      //!< brings small or large text to the size that the recogniser reads best
    PREPARE_LAYOUT = 32,     //!< finds the lines, columns, tables and pictures; without it, Tesseract lays out the page
    //! reads a photographed page as straighten() would make it; only with PREPARE_DESKEW and PREPARE_LAYOUT
    PREPARE_STRAIGHTEN = 64,
    PREPARE_ALL = 0xffff //!< with room for the steps of later versions
};

//! What OCR::create() can be told.
struct CV_EXPORTS_W_SIMPLE OCRParams
{
    CV_WRAP OCRParams() : mode(OCR_MODE_PAGE), prepare(PREPARE_ALL), timeLimit(0) {}

    CV_PROP_RW int mode;          //!< an #OCRMode
    CV_PROP_RW int prepare;       //!< #PrepareFlags
    CV_PROP_RW String dataFolder; //!< holds the `.traineddata` files; empty for Tesseract's own folder
    CV_PROP_RW String whitelist;  //!< the only characters to read, besides the space; empty for all
    CV_PROP_RW double timeLimit;  //!< seconds for each image, after which it is an error; 0 for no limit
    //! Tesseract's variables, each as `name=value`. `tessedit_pageseg_mode` overrules `mode` and PREPARE_LAYOUT.
    //! Some of those that begin with `textord_` are global in Tesseract.
    CV_PROP_RW std::vector<String> variables;
};

//! A word or a line.
struct CV_EXPORTS_W_SIMPLE TextBox
{
    CV_WRAP TextBox() : confidence(0), line(0), paragraph(0) {}
    TextBox(const String& text_, Rect box_, float confidence_ = 0, int line_ = 0, int paragraph_ = 0)
        : text(text_), box(box_), confidence(confidence_), line(line_), paragraph(paragraph_)
    {}

    CV_PROP_RW String text;      //!< UTF-8
    CV_PROP_RW Rect box;         //!< in the caller's image
    CV_PROP_RW float confidence; //!< from 0 to 100
    CV_PROP_RW int line;         //!< the index in OCRResult::lines
    CV_PROP_RW int paragraph;    //!< counted from 0
    CV_PROP_RW String language;  //!< as OCR::create() names it; for a line, that of most of its words; may be empty
};

//! What a part of a page holds.
enum RegionType
{
    REGION_TEXT = 0,    //!< lines of one size in one column
    REGION_TABLE = 1,   //!< lines, which OCRResult::cells also has cell by cell
    REGION_PICTURE = 2, //!< a photograph, a halftone or a drawing
    REGION_RULE = 3,    //!< a straight line that is no part of a table
    REGION_UNREAD = 4   //!< ink that looks like text, and could not be read
};

//! A part of a page. The fields after its box are set for text and tables only.
struct CV_EXPORTS_W_SIMPLE PageRegion
{
    CV_WRAP PageRegion()
        : type(REGION_TEXT), firstLine(0), lineCount(0), angle(0), letterHeight(0), lightOnDark(false), vertical(false),
          rows(0), columns(0)
    {}

    CV_PROP_RW int type;           //!< a #RegionType
    CV_PROP_RW Rect box;           //!< in the caller's image
    CV_PROP_RW int firstLine;      //!< the index in OCRResult::lines
    CV_PROP_RW int lineCount;      //!< how many lines it has from there
    CV_PROP_RW float angle;        //!< degrees by which its lines are turned clockwise; 90 for lines that run down
    CV_PROP_RW float letterHeight; //!< about that of a capital, in pixels
    CV_PROP_RW bool lightOnDark;   //!< whether most of its text is lighter than the ground
    CV_PROP_RW bool vertical;      //!< whether upright characters stand one under another, as in Japanese
    CV_PROP_RW int rows;           //!< of a table
    CV_PROP_RW int columns;        //!< of a table
};

//! A cell of a table, with or without text.
struct CV_EXPORTS_W_SIMPLE TableCell
{
    CV_WRAP TableCell() : region(0), row(0), column(0), rowSpan(1), columnSpan(1), firstWord(0), wordCount(0) {}

    CV_PROP_RW String text;    //!< UTF-8, with a line feed between its lines
    CV_PROP_RW Rect box;       //!< in the caller's image
    CV_PROP_RW int region;     //!< the index of its table in OCRResult::regions
    CV_PROP_RW int row;        //!< counted from 0
    CV_PROP_RW int column;     //!< counted from 0, in reading order
    CV_PROP_RW int rowSpan;    //!< how many rows it covers
    CV_PROP_RW int columnSpan; //!< how many columns it covers
    CV_PROP_RW int firstWord;  //!< the index in OCRResult::words
    CV_PROP_RW int wordCount;  //!< how many words it has from there
};

//! What was read in one image.
struct CV_EXPORTS_W_SIMPLE OCRResult
{
    CV_WRAP OCRResult() : confidence(0), angle(0) {}

    CV_PROP_RW String text;      //!< UTF-8, with a line feed after each line and an empty line between paragraphs
    CV_PROP_RW float confidence; //!< the words' mean, weighted by their bytes
    CV_PROP_RW std::vector<TextBox> lines;      //!< in reading order
    CV_PROP_RW std::vector<TextBox> words;      //!< in reading order
    CV_PROP_RW Size imageSize;                  //!< of the caller's image
    CV_PROP_RW float angle;                     //!< degrees by which the text is turned clockwise, from -180 to 180
    CV_PROP_RW std::vector<PageRegion> regions; //!< text and tables in reading order, and then the rest
    CV_PROP_RW std::vector<TableCell> cells;    //!< table by table, and row by row
};

/** @brief Reads text with Tesseract or a neural reader, also from photos, aged pages and plates.

Images are 8-bit or 16-bit; grey, BGR or BGRA; with sides of at most 32766 pixels. A blank or tiny one gives an empty
result. `dpi` is the image's resolution across and down, or empty if it is not known; it matters most when the two
differ, as in a fax.

Many threads can share one object, which starts an engine for each call in progress. Each engine uses one thread.
*/
class CV_EXPORTS_W OCR
{
public:
    //! Gets the share of the work that is done, from 0 to 1. Returning false cancels the call, which then throws.
    typedef std::function<bool(double done)> Progress;

    //! Whether the module was built with Tesseract. If not, create() throws.
    CV_WRAP static bool isAvailable();

    //! Such as "5.3.0"; empty if the module was built without Tesseract.
    CV_WRAP static String tesseractVersion();

    /** @param languages Tesseract's names, joined by `+`: "eng", "eng+fra". A missing one is an error.
    @param params An unknown variable, or a value that does not suit it, is an error. */
    CV_WRAP static Ptr<OCR> create(const String& languages = "eng", const OCRParams& params = OCRParams());

    /** @brief Reads with PaddlePaddle's small PP-OCRv6 models, on ONNX Runtime.

    They make fewer errors than Tesseract on bad pictures, and take more time. A missing or damaged model or runtime
    is an error that says what to do.
    @param modelFolder Holds the models. If it is empty, they are looked for in `OPENCV_NICK_MODELS`, or else in the
    cache of `hf download`.
    @param languages As for create(). The models read Chinese, Japanese and the Latin script. If a language has another
    script, or is for vertical writing, Tesseract does the reading.
    @param params As for create(), but without variables. */
    CV_WRAP static Ptr<OCR> createNeural(const String& modelFolder = String(), const String& languages = "eng",
                                         const OCRParams& params = OCRParams());

    /** Reads with Tesseract first, and with the models of createNeural() where that is doubtful or has missed text.
    The arguments are the same, and `params` may have variables for Tesseract. */
    CV_WRAP static Ptr<OCR> createBest(const String& modelFolder = String(), const String& languages = "eng",
                                       const OCRParams& params = OCRParams());

    virtual ~OCR();

    //! Reads one image.
    CV_WRAP OCRResult recognize(InputArray image, Size2f dpi = Size2f());
    /** @overload */
    virtual OCRResult recognize(InputArray image, Size2f dpi, const Progress& progress) = 0;

    //! Reads each region, which must lie inside the image, on its own. They run in parallel, as in recognizeBatch().
    CV_WRAP std::vector<OCRResult> recognizeRegions(InputArray image, const std::vector<Rect>& regions,
                                                    Size2f dpi = Size2f());
    /** @overload */
    std::vector<OCRResult> recognizeRegions(InputArray image, const std::vector<Rect>& regions, Size2f dpi,
                                            const Progress& progress);

    /** Reads pages in parallel, on as many threads as setNumThreads() allows, and returns them in order. If one fails,
    the exception names it. Any of those threads may call `progress`, but only one at a time. */
    CV_WRAP std::vector<OCRResult> recognizeBatch(InputArrayOfArrays images, Size2f dpi = Size2f());
    /** @overload */
    std::vector<OCRResult> recognizeBatch(InputArrayOfArrays images, Size2f dpi, const Progress& progress);
};

//! @}

} // namespace nick
} // namespace cv

#endif
