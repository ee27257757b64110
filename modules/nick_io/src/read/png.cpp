// SPDX-License-Identifier: Apache-2.0
#include "codecs/png_session.hpp"
#include "read/decoders.hpp"
#include "read/headers.hpp"

namespace cv::nick {
namespace {

Placement placementOf(const PngSession& session)
{
    Placement placement;
#ifdef PNG_eXIf_SUPPORTED
    png_uint_32 length = 0;
    if (png_bytep exif = nullptr; png_get_eXIf_1(session.png, session.info, &length, &exif) != 0)
        placement = parseExif(std::string(exif, exif + length));
#endif
    png_uint_32 across = 0, down = 0;
    if (int unit = 0; png_get_pHYs(session.png, session.info, &across, &down, &unit) != 0 && across != 0)
    {
        if (unit == PNG_RESOLUTION_METER)
            placement.dpi = dpiFromMetres(across, down);
        else if (across != down)
            placement.dpi = dpiFromAspect(across, down);
    }
    return placement;
}

/// The palette, if it is grey and opaque. Looking it up is a third of the work of expanding it to colours.
Mat1b greyPalette(const PngSession& session)
{
    png_colorp colours = nullptr;
    int count = 0;
    if (png_get_color_type(session.png, session.info) != PNG_COLOR_TYPE_PALETTE ||
        png_get_valid(session.png, session.info, PNG_INFO_tRNS) != 0 ||
        png_get_PLTE(session.png, session.info, &colours, &count) == 0)
        return {};
    Mat1b greys(1, 256, uchar{0});
    for (int i = 0; i < count; i++)
    {
        if (colours[i].red != colours[i].green || colours[i].red != colours[i].blue)
            return {};
        greys(i) = colours[i].red;
    }
    return greys;
}

} // namespace

StoredPage decodePng(const Bytes& file, const ReadRequest& request)
{
    PngSession session(file.storage(), false);
    png_structp png = session.png;
    png_infop info = session.info;
    session.run([&] { png_read_info(png, info); });
    const Size size = request.checkedSize(png_get_image_width(png, info), png_get_image_height(png, info));
    const Mat1b greys = greyPalette(session);

    int passes = 1;
    session.run([&] {
        greys.empty() ? png_set_expand(png) : png_set_packing(png);
        png_set_bgr(png);
        png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    Mat pixels(size, CV_MAKETYPE(png_get_bit_depth(png, info) == 16 ? CV_16U : CV_8U, png_get_channels(png, info)));
    session.run([&] {
        for (int pass = 0; pass < passes; pass++)
        {
            for (int y = 0; y < pixels.rows; y++)
                png_read_row(png, pixels.ptr(y), nullptr);
        }
        png_read_end(png, info); // EXIF may follow the pixels
    });
    if (!greys.empty())
        LUT(pixels, greys, pixels);
    StoredPage page(pixels, placementOf(session));
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 length = 0;
    if (int compression = 0; png_get_iCCP(png, info, &name, &compression, &profile, &length) != 0)
        page.profile.assign(profile, profile + length);
    return page;
}

} // namespace cv::nick
