// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OCR_HPP
#define OPENCV_NICK_OCR_HPP

#include <functional>
#include <vector>

#include "opencv2/nick/result.hpp"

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
    PREPARE_FLATTEN = 2,     //!< evens out the light, and finds the lines in binarize()'s black and white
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

    //! Whether the module was built with Tesseract. If not, only the neural engine reads.
    CV_WRAP static bool isAvailable();

    //! Such as "5.3.0"; empty if the module was built without Tesseract.
    CV_WRAP static String tesseractVersion();

    /** @brief The best reader that is installed.

    That is createBest() if findModels() finds the models and ONNX Runtime can be loaded, and createTesseract()
    otherwise. It is also the latter for PREPARE_NONE and with variables, which ask for Tesseract. A result names its
    engine.

    @param languages Tesseract's names, joined by `+`: "eng", "eng+fra". A missing one is an error.
    @param params An unknown variable, or a value that does not suit it, is an error. */
    CV_WRAP static Ptr<OCR> create(const String& languages = "eng", const OCRParams& params = OCRParams());

    //! Reads with Tesseract alone, which takes the least time. The arguments are those of create().
    CV_WRAP static Ptr<OCR> createTesseract(const String& languages = "eng", const OCRParams& params = OCRParams());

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

//! One of the two files of the neural engines.
struct CV_EXPORTS ModelFile
{
    String role;    //!< "detector" or "recogniser"
    String path;    //!< empty if it was not found
    String command; //!< for a shell; it puts the model where it was looked for
};

//! What findModels() has found.
struct CV_EXPORTS ModelFiles
{
    String folder;        //!< where they were looked for
    ModelFile detector;   //!< it finds the lines
    ModelFile recogniser; //!< it reads them
};

//! Looks for the models where OCR::createNeural() does, and loads nothing.
CV_EXPORTS ModelFiles findModels(const String& modelFolder = String());

//! Such as "1.22.0". It throws, with advice, if ONNX Runtime cannot be loaded.
CV_EXPORTS String onnxRuntimeVersion();

//! @}

} // namespace nick
} // namespace cv

#endif
