// SPDX-License-Identifier: Apache-2.0
// The images of a PDF, decoded by the same codecs as image files, which then also judge their damage.
#pragma once

#include "pdf/geometry.hpp"
#include "read/stored_page.hpp"

namespace cv::nick::pdf {

/// It holds nothing of qpdf's, so any thread can decode it.
struct EncodedImage
{
    /// Reads and inflates the data. Throws if that is damaged, or if the request does not allow the size.
    EncodedImage(const Object& image, const ReadRequest& request);

    /// False for JBIG2 and the rare kinds of fax, which only Poppler can decode.
    bool hasCodec() const;
    /// Throws if it is damaged. The pixels are empty unless they show just what a PDF reader would.
    StoredPage decode(const ReadRequest& request) const;

    std::string data;
    std::string codec;   ///< the last filter, if it is one for images
    std::string profile; ///< ICC, if the colours need it
    Size size;
    int bits = 0;
    int components = 0;   ///< 0 if the colour space does not tell
    bool isPlain = false; ///< its samples are grey, RGB or CMYK as they stand, or all inverted
    bool isInverted = false;
    int faxCoding = 0; ///< the PDF's K
    int faxWidth = 0;
    bool faxIsAligned = false; ///< each line begins at a byte
};

/// By its colour space; 0 if that does not tell.
int componentsOf(const Object& image);

/// The last filter, if it is one for images.
std::string codecOf(const Object& image);

} // namespace cv::nick::pdf
