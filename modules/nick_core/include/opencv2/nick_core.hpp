// SPDX-License-Identifier: Apache-2.0
// Thresholds, binarize(), flatten() and devices. It needs nothing but OpenCV's core and imgproc.
#ifndef OPENCV_NICK_CORE_MODULE_HPP
#define OPENCV_NICK_CORE_MODULE_HPP

#include "opencv2/nick/device.hpp"
#include "opencv2/nick/document.hpp"
#include "opencv2/nick/result.hpp"
#include "opencv2/nick/stages.hpp"
#include "opencv2/nick/threshold.hpp"

#endif
