// SPDX-License-Identifier: Apache-2.0
// Page geometry, OCR and duplicates.
#ifndef OPENCV_NICK_OCR_MODULE_HPP
#define OPENCV_NICK_OCR_MODULE_HPP

#include "opencv2/nick/duplicates.hpp"
#include "opencv2/nick/ocr.hpp"
#include "opencv2/nick/photo.hpp"
#include "opencv2/nick_core.hpp"

#endif
