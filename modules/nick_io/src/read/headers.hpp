// SPDX-License-Identifier: Apache-2.0
// What OpenCV's decoders do not tell: the size before decoding, the resolution, the orientation, and whether the file
// is whole. These are the module's only parsers of image files; test/check_fuzz.sh fuzzes them.
#pragma once

#include <map>

#include "read/bytes.hpp"
#include "read/stored_page.hpp"

namespace cv::nick {

struct Header
{
    Size size;
    Placement placement;
    bool hasAlpha = true; ///< whether a fourth channel, if one is decoded, means transparency
    double gain = 1;      ///< brings the decoded white to 255
    /// Fields of 32 bits, by their offsets, that have to be changed before OpenCV decodes the file rightly.
    std::map<size_t, uint32_t> patches;
    uint64_t start = 0, end = 0; ///< of the compressed pixels, in WebP and JPEG 2000
    std::string warning, profile;

    StoredPage pageOf(const Mat& pixels) const
    {
        StoredPage page(pixels, placement);
        page.warning = warning;
        page.profile = profile;
        return page;
    }
};

/// As PageReader::detectFormat().
std::string formatOf(const Bytes& file);

/// Where the PDF in this file begins, or npos. Mail and web servers put their headers in front of it.
size_t startOfPdf(const Bytes& file);

/// From EXIF's bytes, with or without their "Exif" prefix. Damaged ones say nothing: the picture is still good.
Placement parseExif(const std::string& exif);

Header parseBmp(const Bytes& file, const ReadRequest& request);
Header parsePnm(const Bytes& file, const ReadRequest& request);
Header parseWebp(const Bytes& file, const ReadRequest& request);
Header parseJpeg2000(const Bytes& file, const ReadRequest& request);

} // namespace cv::nick
