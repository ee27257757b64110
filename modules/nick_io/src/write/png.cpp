// SPDX-License-Identifier: Apache-2.0
#include <zlib.h>

#include "codecs/png_session.hpp"
#include "write/bits.hpp"
#include "write/encoders.hpp"

namespace cv::nick {

void encodePng(Storage& file, const Picture& picture)
{
    const Mat& image = picture.pixels;
    const Size2f dpi = picture.dpi;
    // A low level of zlib trades some size for speed.
    constexpr int LEVEL = 2;
    constexpr double INCH = 0.0254;
    const Mat bits = packBits(image, 255);
    const Mat& rows = bits.empty() ? image : bits;
    PngSession session(file, true);
    png_structp png = session.png;
    session.run([&] {
        png_set_IHDR(png, session.info, image.cols, image.rows, bits.empty() ? 8 : 1,
                     image.channels() == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (!dpi.empty())
            png_set_pHYs(png, session.info, cvRound(dpi.width / INCH), cvRound(dpi.height / INCH),
                         PNG_RESOLUTION_METER);
        png_set_benign_errors(png, 1); // so that a faulty profile is left out
        if (!picture.profile.empty())
            png_set_iCCP(png, session.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                         reinterpret_cast<png_const_bytep>(picture.profile.data()),
                         static_cast<png_uint_32>(picture.profile.size()));
        png_set_compression_level(png, LEVEL);
        // In black and white, runs of unchanged bytes are found faster than repeats, and make a smaller file.
        if (!bits.empty())
        {
            png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
            png_set_compression_strategy(png, Z_RLE);
        }
        png_write_info(png, session.info);
        png_set_bgr(png);
        for (int y = 0; y < rows.rows; y++)
            png_write_row(png, rows.ptr(y));
        png_write_end(png, nullptr);
    });
}

} // namespace cv::nick
