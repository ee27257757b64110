// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/objects.hpp"

namespace cv::nick::pdf {

/// Gives a JPEG or JPEG 2000 image a soft mask in the place of its colour key or its alpha channel.
void separateTransparency(Object image);

/// Stores the samples of a JPEG 2000 image as they are, for the writer to compress.
void unpackJpeg2000(Object image);

} // namespace cv::nick::pdf
