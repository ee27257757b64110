// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <cmath>
#include <cstring>

#include <opencv2/imgproc.hpp>
#include <openjpeg.h>

#include "codecs/cursor.hpp"
#include "codecs/failure.hpp"
#include "read/decoders.hpp"
#include "read/headers.hpp"

namespace cv::nick {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

Owned<opj_stream_t> streamOf(Cursor& file)
{
    Owned<opj_stream_t> stream(opj_stream_default_create(OPJ_TRUE), opj_stream_destroy);
    if (!stream)
        throw std::bad_alloc();
    opj_stream_set_user_data(stream.get(), &file, nullptr);
    opj_stream_set_user_data_length(stream.get(), file.size());
    opj_stream_set_read_function(stream.get(), [](void* bytes, OPJ_SIZE_T count, void* cursor) {
        const size_t done = static_cast<Cursor*>(cursor)->read(bytes, count);
        return done > 0 ? done : static_cast<OPJ_SIZE_T>(-1);
    });
    opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void* cursor) {
        static_cast<Cursor*>(cursor)->seek(count, SEEK_CUR);
        return count;
    });
    opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T offset, void* cursor) {
        static_cast<Cursor*>(cursor)->seek(offset, SEEK_SET);
        return OPJ_TRUE;
    });
    return stream;
}

Owned<opj_image_t> decompress(const Bytes& file)
{
    const bool isBareCodestream = file.bigEndian(0, 1) == 0xff;
    Cursor cursor(file.storage());
    const Owned<opj_stream_t> stream = streamOf(cursor);
    const Owned<opj_codec_t> codec(opj_create_decompress(isBareCodestream ? OPJ_CODEC_J2K : OPJ_CODEC_JP2),
                                   opj_destroy_codec);
    using Message = std::array<char, 256>;
    Message firstError{};
    const auto onError = [](const char* text, void* kept) {
        if (Message& message = *static_cast<Message*>(kept); message[0] == '\0')
            std::string_view(text).copy(message.data(), std::min(std::strcspn(text, "\n"), message.size() - 1));
    };
    opj_set_error_handler(codec.get(), onError, &firstError);
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);

    opj_image_t* image = nullptr;
    const bool decoded = opj_setup_decoder(codec.get(), &parameters) != 0 &&
                         opj_read_header(stream.get(), codec.get(), &image) != 0 &&
                         opj_decode(codec.get(), stream.get(), image) != 0;
    Owned<opj_image_t> owned(image, opj_image_destroy);
    cursor.rethrow();
    if (!decoded || image->numcomps == 0)
        refuseAsDamaged(firstError.data());
    return owned;
}

/// Over the full range of `depth`, and at the page's size even if it was subsampled.
Mat planeOf(const opj_image_comp_t& component, int depth, Size size)
{
    if (component.data == nullptr || component.w == 0 || component.h == 0)
        refuseAsDamaged("a component has no samples");
    const double levels = std::pow(2, component.prec), gain = (depth == CV_8U ? 255 : 65535) / (levels - 1);
    Mat plane;
    Mat(Size(Size_(component.w, component.h)), CV_32SC1, component.data)
        .convertTo(plane, depth, gain, component.sgnd != 0 ? gain * levels / 2 : 0);
    if (plane.size() != size)
        resize(plane, plane, size);
    return plane;
}

} // namespace

StoredPage decodeJpeg2000(const Bytes& file, const ReadRequest& request)
{
    Header header = parseJpeg2000(file, request);
    const Owned<opj_image_t> image = decompress(file.part(0, header.end));
    if (image->icc_profile_buf != nullptr)
        header.profile.assign(image->icc_profile_buf, image->icc_profile_buf + image->icc_profile_len);
    const int depth = image->comps[0].prec <= 8 ? CV_8U : CV_16U;
    std::vector<Mat> planes(std::min(image->numcomps, 4U));
    for (size_t i = 0; i < planes.size(); i++)
        planes[i] = planeOf(image->comps[i], depth, header.size);

    Mat pixels;
    if (image->color_space == OPJ_CLRSPC_CMYK && planes.size() == 4)
    {
        merge(planes, pixels);
        bitwise_not(pixels, pixels);
        return header.pageOf(bgrFromInvertedCmyk(pixels, header.profile));
    }
    // A bare codestream does not name its colours, but only YCbCr is subsampled.
    if (planes.size() >= 3 && (image->color_space == OPJ_CLRSPC_SYCC || image->comps[1].dx > image->comps[0].dx))
    {
        merge(std::vector{planes[0], planes[2], planes[1]}, pixels);
        cvtColor(pixels, pixels, COLOR_YCrCb2RGB);
        split(pixels, planes.data());
    }
    if (planes.size() >= 3)
        std::swap(planes[0], planes[2]);
    merge(planes, pixels);
    return header.pageOf(pixels);
}

} // namespace cv::nick
