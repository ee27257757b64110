// SPDX-License-Identifier: Apache-2.0
// Reading and writing images, PDFs and the formats of recognized text.
#ifndef OPENCV_NICK_IO_MODULE_HPP
#define OPENCV_NICK_IO_MODULE_HPP

#include "opencv2/nick/input.hpp"
#include "opencv2/nick/output.hpp"
#include "opencv2/nick_core.hpp"

#endif
