// SPDX-License-Identifier: Apache-2.0
#include <opencv2/imgproc.hpp>

#include "codecs/jpeg_session.hpp"
#include "write/encoders.hpp"

namespace cv::nick {

std::string encodeJpeg(const Picture& picture, int quality)
{
    const Mat& image = picture.pixels;
    const Size2f dpi = picture.dpi;
    struct Output
    {
        Output() = default;
        ~Output() { std::free(bytes); }
        Output(const Output&) = delete;
        Output& operator=(const Output&) = delete;

        unsigned char* bytes = nullptr;
        unsigned long size = 0;
    } output;
    JpegSession<jpeg_compress_struct> jpeg;
    // libjpeg frees the buffer whenever it outgrows it, and names the new one only when it is told to end.
    const std::shared_ptr<void> ending(nullptr, [&](void* /*nothing*/) {
        if (jpeg.dest != nullptr && output.bytes != nullptr)
            jpeg.dest->term_destination(&jpeg);
    });
    jpeg.run([&] {
        jpeg_create_compress(&jpeg);
        jpeg_mem_dest(&jpeg, &output.bytes, &output.size);
        jpeg.image_width = image.cols;
        jpeg.image_height = image.rows;
        jpeg.input_components = image.channels();
        jpeg.in_color_space = image.channels() == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, quality, TRUE);
        jpeg.optimize_coding = TRUE;
        if (!dpi.empty())
        {
            jpeg.density_unit = 1; // inches
            jpeg.X_density = saturate_cast<ushort>(dpi.width);
            jpeg.Y_density = saturate_cast<ushort>(dpi.height);
        }
        jpeg_start_compress(&jpeg, TRUE);
    });
    // A profile goes in numbered parts, each in a marker of its own.
    constexpr size_t PART = 65519, MOST_PARTS = 255;
    const size_t parts = (picture.profile.size() + PART - 1) / PART;
    for (size_t i = 0; i < parts && parts <= MOST_PARTS; i++)
    {
        const std::string part = std::string("ICC_PROFILE") + '\0' + static_cast<char>(i + 1) +
                                 static_cast<char>(parts) + picture.profile.substr(i * PART, PART);
        jpeg.run([&] {
            jpeg_write_marker(&jpeg, JPEG_APP0 + 2, reinterpret_cast<const JOCTET*>(part.data()),
                              static_cast<unsigned>(part.size()));
        });
    }
    Mat row;
    for (int y = 0; y < image.rows; y++)
    {
        image.channels() == 1 ? image.row(y).copyTo(row) : cvtColor(image.row(y), row, COLOR_BGR2RGB);
        jpeg.run([&] { jpeg_write_scanlines(&jpeg, &row.data, 1); });
    }
    jpeg.run([&] { jpeg_finish_compress(&jpeg); });
    return {output.bytes, output.bytes + output.size};
}

} // namespace cv::nick
