// SPDX-License-Identifier: Apache-2.0
// The formats that scans seldom come in. Their headers are read here first, and OpenCV decodes the pixels.
#include <cstring>

#include <opencv2/imgproc.hpp>

#include "codecs/failure.hpp"
#include "codecs/imgcodecs.hpp"
#include "read/decoders.hpp"
#include "read/headers.hpp"

namespace cv::nick {
namespace {

std::string patched(const Bytes& file, const Header& header)
{
    if (file.size() > INT_MAX)
        refuse("the file is larger than OpenCV can decode");
    std::string bytes = file.all();
    for (const auto& [offset, value] : header.patches)
        std::memcpy(&bytes.at(offset), &value, sizeof(value));
    return bytes;
}

StoredPage decodeWithOpenCV(const Bytes& file, const Header& header)
{
    Mat pixels = imgcodecs().decode(patched(file, header));
    if (pixels.cols < header.size.width || pixels.rows != header.size.height)
        refuseAsDamaged("OpenCV cannot decode it");
    pixels = pixels.colRange(0, header.size.width);
    if (pixels.channels() == 4 && !header.hasAlpha)
        cvtColor(pixels, pixels, COLOR_BGRA2BGR);
    if (header.gain != 1)
        pixels.convertTo(pixels, -1, header.gain);
    return header.pageOf(pixels);
}

} // namespace

StoredPage decodeBmp(const Bytes& file, const ReadRequest& request)
{
    return decodeWithOpenCV(file, parseBmp(file, request));
}

StoredPage decodePnm(const Bytes& file, const ReadRequest& request)
{
    return decodeWithOpenCV(file, parsePnm(file, request));
}

/** WebP has no checksum, and its decoder takes any bytes for a picture. After damage it either runs out of them, which
it reports, or has its picture before their end. That shows when it still succeeds without the last ones. The lossless
decoder may fall back into step, so a run of zeros is looked for too. */
StoredPage decodeWebp(const Bytes& file, const ReadRequest& request)
{
    constexpr uint32_t TAIL = 16, HEADERS = 64, MANY_ZEROS = 256;
    const Header header = parseWebp(file, request);
    const bool isLossless = file.text(header.start - 8, 4) == "VP8L";
    if (isLossless && longestRunOfZeros(file.text(header.start, header.end - header.start)) >= MANY_ZEROS)
        refuseAsDamaged(ZEROED);
    StoredPage page = decodeWithOpenCV(file, header);
    if (header.end > header.start + HEADERS + TAIL)
    {
        Header shorter;
        shorter.patches = {{4, header.end + header.end % 2 - TAIL - 8},
                           {header.start - 4, header.end - header.start - TAIL}};
        if (!imgcodecs().decode(patched(file.part(0, header.end - TAIL), shorter).append(header.end % 2, '\0')).empty())
            refuseAsDamaged(LEFT_OVER);
    }
    return page;
}

#ifndef NICK_HAVE_OPENJPEG
StoredPage decodeJpeg2000(const Bytes& file, const ReadRequest& request)
{
    return decodeWithOpenCV(file, parseJpeg2000(file, request));
}
#endif

} // namespace cv::nick
