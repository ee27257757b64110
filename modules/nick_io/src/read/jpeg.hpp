// SPDX-License-Identifier: Apache-2.0
// What other formats need to know of a JPEG that they hold.
#pragma once

#include "read/stored_page.hpp"

namespace cv::nick {

struct JpegHeader
{
    Size size;
    Placement placement;
    int components = 0;
    bool isYCbCr = false;     ///< or YCCK
    bool fromAdobe = false;   ///< whose CMYK is inverted
    bool arithmetic = false;  ///< a coding that few readers know
    std::string profile = {}; ///< ICC
};

JpegHeader parseJpeg(const std::string& bytes);

/// As decodeJpeg(), but CMYK stays in its four channels, as it is stored.
StoredPage decodeJpegSamples(std::string bytes, const ReadRequest& request);

/** Only what draws the picture, up to and with an end marker. Metadata, comments, thumbnails and whatever follows the
picture are left out. The file must be one that decodes. */
std::string bareJpeg(std::string_view bytes);

} // namespace cv::nick
