// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <cstdio>

#include <jpeglib.h>
// It needs jpeglib.h first.
#include <jerror.h>
#include <opencv2/imgproc.hpp>

#include "io/failure.hpp"
#include "io/guard.hpp"
#include "io/read/decoders.hpp"
#include "io/read/headers.hpp"

namespace cv::nick {
namespace {

constexpr int EXIF_MARKER = JPEG_APP0 + 1;

class Decompressor : public jpeg_decompress_struct
{
public:
    Decompressor() : jpeg_decompress_struct()
    {
        err = jpeg_std_error(&errors_);
        client_data = this;
        errors_.error_exit = [](j_common_ptr state) {
            std::longjmp(static_cast<Decompressor*>(state->client_data)->landing_, 1);
        };
        // After these warnings libjpeg would go on with invented pixels.
        errors_.emit_message = [](j_common_ptr state, int /*level*/) {
            const int code = state->err->msg_code;
            if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                code == JWRN_MUST_RESYNC)
                state->err->error_exit(state);
        };
        run([&] { jpeg_create_decompress(this); });
    }
    ~Decompressor() { jpeg_destroy_decompress(this); }
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;

    template <class Calls>
    void run(const Calls& calls)
    {
        if (survives(landing_, calls))
            return;
        if (errors_.msg_code == JWRN_JPEG_EOF)
            refuse(TRUNCATED);
        if (errors_.msg_code == JERR_OUT_OF_MEMORY)
            throw std::bad_alloc();
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(this), message.data());
        refuseAsDamaged(message.data());
    }

private:
    jpeg_error_mgr errors_{};
    std::jmp_buf landing_{};
};

Placement placementOf(const Decompressor& jpeg)
{
    Placement placement;
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next)
    {
        // XMP has the same marker.
        if (const std::string bytes(marker->data, marker->data + marker->data_length); bytes.compare(0, 4, "Exif") == 0)
        {
            placement = parseExif(bytes);
            break;
        }
    }
    if (jpeg.density_unit != 0 && jpeg.X_density > 1)
        placement.dpi = Size2d(jpeg.X_density, jpeg.Y_density) * (jpeg.density_unit == 2 ? 2.54 : 1);
    return placement;
}

} // namespace

StoredPage decodeJpeg(const std::string& filename, const ReadRequest& request)
{
    const OwnedFile file = openToRead(filename);
    Decompressor jpeg;
    jpeg.run([&] {
        jpeg_stdio_src(&jpeg, file.get());
        jpeg_save_markers(&jpeg, EXIF_MARKER, 0xffff);
        jpeg_read_header(&jpeg, TRUE);
    });
    const Size size = request.admit(jpeg.image_width, jpeg.image_height);
    if (jpeg.jpeg_color_space == JCS_YCbCr && !request.keepColor)
        jpeg.out_color_space = JCS_GRAYSCALE;
    if (jpeg.out_color_space == JCS_UNKNOWN)
        refuseAsDamaged(format("it has %d colour components", jpeg.num_components));
    jpeg.run([&] { jpeg_start_decompress(&jpeg); });

    Mat pixels(size, CV_8UC(jpeg.output_components));
    jpeg.run([&] {
        while (jpeg.output_scanline < jpeg.output_height)
        {
            JSAMPROW row = pixels.ptr(static_cast<int>(jpeg.output_scanline));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    if (jpeg.out_color_space == JCS_RGB)
        cvtColor(pixels, pixels, COLOR_RGB2BGR);
    if (jpeg.out_color_space == JCS_CMYK)
        pixels = bgrFromInvertedCmyk(pixels);
    return {pixels, placementOf(jpeg)};
}

} // namespace cv::nick
