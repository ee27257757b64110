// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_HPP
#define OPENCV_NICK_HPP

#include "opencv2/nick_core.hpp"

// The other two modules come with it if they have been built.
#if __has_include("opencv2/nick_ocr.hpp")
#include "opencv2/nick_ocr.hpp"
#endif
#if __has_include("opencv2/nick_io.hpp")
#include "opencv2/nick_io.hpp"
#endif

/** @defgroup nick Document binarization and OCR

Turns a picture of a page into black and white, and into text.

Images are Mat or UMat. With a UMat output and ocl::useOpenCL(), the thresholds, binarize(), flatten() and straighten()
run on the current OpenCL device, and so does OCR's cleaning of a UMat; otherwise, or when the device cannot do it, the
CPU does the work. Errors are cv::Exception%s that name the argument, its value and what is allowed.
*/

#endif
