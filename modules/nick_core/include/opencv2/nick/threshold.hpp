// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_THRESHOLD_HPP
#define OPENCV_NICK_THRESHOLD_HPP

#include "opencv2/core.hpp"
#include "opencv2/imgproc.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** The rules of localThreshold(). m is the mean of a pixel's window, s its standard deviation, N its number of pixels
and Q their sum of squares. The numbers differ from those of ximgproc's `BINARIZATION_*`. */
enum ThresholdMethod
{
    METHOD_NICK = 0,    //!< T = m + k * sqrt((Q - m * m) / N), usually with k = -0.15
    METHOD_NIBLACK = 1, //!< T = m + k * s, usually with k = -0.2
    METHOD_SAUVOLA = 2, //!< T = m * (1 + k * (s / r - 1)), usually with k = 0.2
    METHOD_WOLF = 3     //!< T = m - k * (m - darkest pixel) * (1 - s / largest s), usually with k = 0.5
};

//! The OpenCL kernels of nickThreshold() and localThreshold(). All give the same bytes.
enum ThresholdKernel
{
    KERNEL_AUTO = 0,   //!< the one that `OPENCV_NICK_KERNEL` names, or else the best for the device and the window
    KERNEL_GLOBAL = 1, //!< a work-item reads its pixel's whole window from global memory
    KERNEL_HYBRID = 2, //!< the same, with the group's own pixels in local memory
    KERNEL_LOCAL = 3,  //!< the same, with the group's pixels and their halo in local memory
    KERNEL_SLIDING = 4 //!< running sums, at a cost that grows little with the window
};

/** @brief Binarizes an image with NICK's local threshold (Khurshid, Siddiqi, Faure and Vincent, 2009).

For the window of N pixels around a pixel, with the sum S and the sum of squares Q:

    m = S / N        T = m + k * sqrt((Q - m * m) / N)        dst = src > T ? 255 : 0

The window is clipped at the image's edge, and nothing outside a ROI is read. For 8-bit input, a pixel further than
0.001 from T gets the answer of float64 arithmetic, and every CPU and OpenCL path gives the same bytes.

@param src 8-bit or 16-bit grey, BGR or BGRA (alpha ignored); or CV_32FC1 with finite values. Colour is
weighted as by cvtColor().
@param dst CV_8UC1, the size of src. It may be src itself. After an error in the arguments it is untouched.
@param blockSize The window's side: odd, from 3 to 4095, where the sums still fit. Choose it larger than the letters.

@param k From -1 to 1. Use -0.1 to keep faint ink and -0.2 to drop stains.
@param type THRESH_BINARY, or THRESH_BINARY_INV for white ink on black.
@param kernel A #ThresholdKernel, for work that runs on OpenCL.
@param groupSize The work-group's shape, or empty for the default. It shrinks to what the device allows, and the sliding
kernel lays it out in one row. lastExecution() tells what was used.
*/
CV_EXPORTS_W void nickThreshold(InputArray src, OutputArray dst, int blockSize = 51, double k = -0.15,
                                int type = THRESH_BINARY, int kernel = KERNEL_AUTO, Size groupSize = Size());

/** @brief Binarizes an image with the local threshold of NICK, Niblack, Sauvola or Wolf.

A pixel becomes 255 if it is above its threshold T, and 0 otherwise. The window is clipped at the image's edge. A pixel
further than 0.01 from T, or 2.56 at 16 bits, gets the answer of float64 arithmetic, and every CPU and OpenCL path gives
the same bytes.

@param src As for nickThreshold().
@param dst As for nickThreshold().
@param method A #ThresholdMethod. METHOD_NICK gives the bytes of nickThreshold().
@param blockSize The window's side: odd, from 3 to 4095.
@param k From -1 to 1. Its usual value and sign depend on the method.
@param type THRESH_BINARY, or THRESH_BINARY_INV for white ink on black.
@param r Sauvola's range of the standard deviation, from 0.001 to 1000000; or 0 for 128, and 32768 at 16 bits. Give 0.5
for floats from 0 to 1. The other methods ignore it.
@param kernel As for nickThreshold().
@param groupSize As for nickThreshold().
*/
CV_EXPORTS_W void localThreshold(InputArray src, OutputArray dst, int method, int blockSize, double k,
                                 int type = THRESH_BINARY, double r = 0, int kernel = KERNEL_AUTO,
                                 Size groupSize = Size());

//! @}

} // namespace nick
} // namespace cv

#endif
