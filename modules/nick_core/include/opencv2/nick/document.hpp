// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_DOCUMENT_HPP
#define OPENCV_NICK_DOCUMENT_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! Whether the text is darker or lighter than its ground.
enum Polarity
{
    POLARITY_AUTO = 0, //!< found for each region of the page
    POLARITY_DARK_ON_LIGHT = 1,
    POLARITY_LIGHT_ON_DARK = 2
};

/** @brief Turns a page into black ink (0) on white paper (255), with nothing to tune.

Two small networks decide what is ink. Shadows, stains, bleed-through, frames and dark margins come out white, while
pencil and faded print are kept. Coloured ink counts by its colour as well as its lightness, and photographs are
dithered. A page that holds only 0 and 255 is copied as it is, or inverted if the polarity is given as
POLARITY_LIGHT_ON_DARK. The CPU and OpenCL give the same bytes.

@param src 8-bit or 16-bit; grey, BGR or BGRA (alpha ignored). 16-bit images run on the CPU, and are first stretched
to 8 bits so that the brightest value is white.
@param dst CV_8UC1, the size of src. It may be src itself.
@param strokeWidth The typical width of a stroke, from 1 to 128 pixels; or 0 to estimate it. From 8 pixels up, the
page is looked at in a reduced size.
@param polarity A #Polarity. Light text comes out black too. A given polarity holds for the whole page.
@param moreInk From -1 to 1. Above 0 it keeps fainter writing, and below 0 it drops more bleed-through.
*/
CV_EXPORTS_W void binarize(InputArray src, OutputArray dst, double strokeWidth = 0, int polarity = POLARITY_AUTO,
                           double moreInk = 0);

/** @brief binarize() for the frames of a camera. It keeps its buffers between frames.

Every frame gives the bytes of binarize(). After the first, an 8-bit grey frame of the same size allocates nothing on
the CPU. Calls from several threads take turns.
*/
class CV_EXPORTS_W Binarizer : public Algorithm
{
public:
    //! The parameters are those of binarize().
    CV_WRAP static Ptr<Binarizer> create(double strokeWidth = 0, int polarity = POLARITY_AUTO, double moreInk = 0);

    /** @brief Turns a frame into black ink (0) on white paper (255).

    @param frame As for binarize(); its size may change. The Y plane of an NV21 or YUV_420_888 frame is read in place
    as `Mat(height, width, CV_8UC1, plane, rowStride)`, and its last row needs no padding.
    @param dst CV_8UC1, the size of the frame. Give the same one each time. A UMat lets OpenCL do the work.
    */
    CV_WRAP virtual void apply(InputArray frame, OutputArray dst) = 0;
};

/** @brief Divides shadows and stains out of a page, and leaves dark ink on white paper, in grey or in colour.

The first four parameters mean what they do in binarize(). Photographs keep their tones. Unlike binarize(), this also
inverts the light text of a page that holds only 0 and 255.

With `keepColor`, a page in colour gives CV_8UC3: the paper becomes white, and ink, stamps, highlighters, panels and
pictures keep their own colours, so nothing is inverted. That runs on the CPU. A grey page gives what it does without.
*/
CV_EXPORTS_W void flatten(InputArray src, OutputArray dst, double strokeWidth = 0, int polarity = POLARITY_AUTO,
                          bool keepColor = false);

//! How well a black-and-white page matches its ground truth, by the measures of the DIBCO contests.
struct CV_EXPORTS_W_SIMPLE Evaluation
{
    CV_WRAP Evaluation() : fMeasure(0), precision(0), recall(0), psnr(0), drd(0) {}

    CV_PROP double fMeasure;  //!< the harmonic mean of precision and recall, in percent
    CV_PROP double precision; //!< the percentage of the result's ink that is true; 100 if it has none
    CV_PROP double recall;    //!< the percentage of the true ink that was found; 100 if there is none
    CV_PROP double psnr;      //!< in dB; infinite for equal images
    //! Distance-reciprocal distortion (Lu, Kot and Shi, 2004); lower is better. It is infinite if there are errors and
    //! no whole 8x8 block of the truth holds both ink and paper.
    CV_PROP double drd;
};

/** @brief Compares a black-and-white page with its ground truth.

@param binary CV_8UC1. Values below 128 are ink.
@param truth The same, of the same size.
@param difference If given, a BGR picture: black for true ink, blue for missed ink and red for false ink.
*/
CV_EXPORTS_W Evaluation evaluate(InputArray binary, InputArray truth, OutputArray difference = noArray());

//! @}

} // namespace nick
} // namespace cv

#endif
