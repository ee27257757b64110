// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_HPP
#define OPENCV_NICK_HPP

#include "opencv2/nick/device.hpp"
#include "opencv2/nick/document.hpp"
#include "opencv2/nick/duplicates.hpp"
#include "opencv2/nick/input.hpp"
#include "opencv2/nick/ocr.hpp"
#include "opencv2/nick/output.hpp"
#include "opencv2/nick/photo.hpp"
#include "opencv2/nick/threshold.hpp"

/** @defgroup nick Document binarization and OCR

Turns a picture of a page into black and white, and into text.

Images are Mat or UMat. With a UMat output and ocl::useOpenCL(), the thresholds, binarize(), flatten() and straighten()
run on the current OpenCL device, and so does OCR's cleaning of a UMat; otherwise, or when the device cannot do it, the
CPU does the work. Errors are cv::Exception%s that name the argument, its value and what is allowed.
*/

#endif
