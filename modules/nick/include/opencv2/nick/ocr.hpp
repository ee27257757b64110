// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_OCR_HPP
#define OPENCV_NICK_OCR_HPP

#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! A piece of recognised text.
struct CV_EXPORTS_W_SIMPLE TextBox
{
    CV_PROP_RW String text;          //!< UTF-8
    CV_PROP_RW Rect box;             //!< in the caller's image
    CV_PROP_RW float confidence = 0; //!< from 0 to 100
};

//! What OCR::recognize() has read.
struct CV_EXPORTS_W_SIMPLE OCRResult
{
    CV_PROP_RW String text;                //!< UTF-8, with a line feed after each line
    CV_PROP_RW std::vector<TextBox> words; //!< in reading order
};

/** @brief Reads text with Tesseract, also from pages that are shadowed or stained.

Tesseract gets two images: NICK's black and white to find the lines in, and the grey of flatten() to read them from.
*/
class CV_EXPORTS_W OCR
{
public:
    /** @param languages Tesseract's names, joined by `+`: "eng", "eng+fra". A missing one is an error. */
    CV_WRAP static Ptr<OCR> create(const String& languages = "eng");

    virtual ~OCR();

    /** @param image CV_8UC1, CV_8UC3 (BGR), CV_8UC4 (BGRA) or CV_16UC1, with sides of at most 32767 pixels. */
    CV_WRAP virtual OCRResult recognize(InputArray image) = 0;
};

//! @}

} // namespace nick
} // namespace cv

#endif
