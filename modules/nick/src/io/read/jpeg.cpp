// SPDX-License-Identifier: Apache-2.0
// A JPEG has no checksum, and libjpeg takes almost any bytes for pixels. Damage shows when the data ends before the
// picture or after it, and in zeros that no encoder would write.
#include "io/read/jpeg.hpp"

#include <opencv2/imgproc.hpp>

#include "io/jpeg_session.hpp"
#include "io/read/decoders.hpp"
#include "io/read/headers.hpp"

namespace cv::nick {
namespace {

constexpr int EXIF_MARKER = JPEG_APP0 + 1;
constexpr std::string_view END_MARKER = "\xff\xd9";
constexpr size_t MANY_ZEROS = 64;

class Decompressor final : public JpegSession<jpeg_decompress_struct>
{
public:
    /// Reads the header. With an end marker of our own, every file ends in one and stays in one buffer.
    explicit Decompressor(std::string bytes) : bytes_(std::move(bytes.append(END_MARKER)))
    {
        run([&] {
            jpeg_create_decompress(this);
            jpeg_mem_src(this, reinterpret_cast<const uchar*>(bytes_.data()), bytes_.size());
            jpeg_save_markers(this, EXIF_MARKER, 0xffff);
            jpeg_read_header(this, TRUE);
        });
        dataStart_ = position();
    }

    size_t position() const { return bytes_.size() - std::min(src->bytes_in_buffer, bytes_.size()); }

    Placement placement() const
    {
        Placement found;
        for (jpeg_saved_marker_ptr saved = marker_list; saved != nullptr; saved = saved->next)
        {
            // XMP has the same marker.
            if (const std::string exif(saved->data, saved->data + saved->data_length); exif.rfind("Exif", 0) == 0)
            {
                found = parseExif(exif);
                break;
            }
        }
        if (density_unit != 0 && X_density > 1)
            found.dpi = Size2d(X_density, Y_density) * (density_unit == 2 ? 2.54 : 1);
        else if (found.dpi.empty())
            found.dpi = dpiFromAspect(X_density, Y_density);
        return found;
    }

    /// After the last row. Returns a warning, or nothing.
    std::string finish()
    {
        const std::string_view data = std::string_view(bytes_).substr(dataStart_, position() - dataStart_);
        if (!zerosAreBlank() && jpeg_has_multiple_scans(this) == 0 && longestRunOfZeros(data) >= MANY_ZEROS)
            refuseAsDamaged(ZEROED);
        if (progressive_mode != 0 && arith_code == 0 && zerosInDetail() >= 2 * MANY_ZEROS)
            refuseAsDamaged(ZEROED);
        bool isWhole = arith_code == 0;
        for (int component = 0; coef_bits != nullptr && component < num_components; component++)
            isWhole = isWhole && std::count(coef_bits[component], coef_bits[component] + DCTSIZE2, 0) == DCTSIZE2;
        run([&] { jpeg_finish_decompress(this); });
        if (reachedOurMarker() && !isWhole)
            refuse(TRUNCATED);
        return reachedOurMarker() ? "its end marker is missing, but the picture is whole"
               : strayBytes_ > 0  ? format("it has %d stray bytes between its parts", strayBytes_)
                                  : "";
    }

private:
    bool reachedOurMarker() const { return src != nullptr && src->bytes_in_buffer < END_MARKER.size(); }

    /// Tables that were fitted to a page give their shortest codes, all zeros, to a block without detail.
    bool zerosAreBlank() const
    {
        const JHUFF_TBL* table = ac_huff_tbl_ptrs[0];
        return progressive_mode != 0 || arith_code != 0 || (table != nullptr && table->huffval[0] == 0);
    }

    /// The longest run in the progressive scans that hold detail. They count blank blocks, and do not list them.
    size_t zerosInDetail() const
    {
        constexpr std::string_view SCAN = "\xff\xda";
        const std::string_view data = std::string_view(bytes_).substr(0, position());
        size_t longest = 0;
        for (size_t at = data.find(SCAN, dataStart_); at != std::string_view::npos;)
        {
            const size_t next = data.find(SCAN, at + SCAN.size());
            const std::string_view scan = data.substr(at, next - at);
            if (scan.size() > MANY_ZEROS && scan[5 + 2 * (scan[4] & 7)] != 0) // its first coefficient
                longest = std::max(longest, longestRunOfZeros(scan));
            at = next;
        }
        return longest;
    }

    bool isFatal(const jpeg_error_mgr& warning) noexcept override
    {
        // Some cameras pad their data, and some encoders flush a few bytes too many.
        constexpr size_t FLUSHED = 8;
        const int code = warning.msg_code;
        if (code != JWRN_EXTRANEOUS_DATA)
            return code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                   code == JWRN_MUST_RESYNC;
        const size_t count = std::min<size_t>(warning.msg_parm.i[0], position());
        const std::string_view stray(&bytes_[position() - count], count);
        strayBytes_ += static_cast<int>(count);
        const bool isPadding = stray.find_first_not_of(std::string_view("\0\xff", 2)) == std::string_view::npos;
        if (dataStart_ == 0)
            return count >= MANY_ZEROS * 8 && longestRunOfZeros(stray) >= MANY_ZEROS * 8;
        return isPadding ? zerosAreBlank() && count >= MANY_ZEROS * 8 : count > FLUSHED;
    }

    std::string explain(const std::string& message) const override
    {
        // While libjpeg decodes, its position lags behind.
        const bool lacksEnd = bytes_.find(END_MARKER, dataStart_) == bytes_.size() - END_MARKER.size();
        return reachedOurMarker() || (lacksEnd && (unread_marker == JPEG_EOI || dataStart_ == 0))
                   ? TRUNCATED
                   : DAMAGED + (err->msg_code == JWRN_EXTRANEOUS_DATA ? LEFT_OVER : message);
    }

    std::string bytes_;
    size_t dataStart_ = 0;
    int strayBytes_ = 0;
};

} // namespace

JpegHeader parseJpeg(const std::string& bytes)
{
    const Decompressor jpeg(bytes);
    return {Size(Size_(jpeg.image_width, jpeg.image_height)),
            jpeg.placement(),
            jpeg.num_components,
            jpeg.jpeg_color_space == JCS_YCbCr || jpeg.jpeg_color_space == JCS_YCCK,
            jpeg.saw_Adobe_marker != 0,
            jpeg.arith_code != 0};
}

std::string_view missingEndOfJpeg(std::string_view bytes)
{
    // A thumbnail has an end marker of its own, and the compressed data cannot hold one.
    const bool endsInMarker = bytes.size() >= 2 && bytes.substr(bytes.size() - 2) == END_MARKER;
    if (endsInMarker || bytes.find(END_MARKER, Decompressor(std::string(bytes)).position()) != std::string_view::npos)
        return {};
    return END_MARKER;
}

StoredPage decodeJpegSamples(std::string bytes, const ReadRequest& request)
{
    Decompressor jpeg(std::move(bytes));
    const Size size = request.checkedSize(jpeg.image_width, jpeg.image_height);
    if (jpeg.jpeg_color_space == JCS_YCbCr && !request.keepColor)
        jpeg.out_color_space = JCS_GRAYSCALE;
    if (jpeg.out_color_space == JCS_UNKNOWN)
        refuseAsDamaged(format("it has %d colour components", jpeg.num_components));
    jpeg.run([&] { jpeg_start_decompress(&jpeg); });

    StoredPage page(Mat(size, CV_8UC(jpeg.output_components)), jpeg.placement());
    jpeg.run([&] {
        while (jpeg.output_scanline < jpeg.output_height)
        {
            JSAMPROW row = page.pixels.ptr(static_cast<int>(jpeg.output_scanline));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    if (jpeg.out_color_space == JCS_RGB)
        cvtColor(page.pixels, page.pixels, COLOR_RGB2BGR);
    page.warning = jpeg.finish();
    return page;
}

StoredPage decodeJpeg(const Bytes& file, const ReadRequest& request)
{
    StoredPage page = decodeJpegSamples(file.all(), request);
    if (page.pixels.channels() == 4)
        page.pixels = bgrFromInvertedCmyk(page.pixels);
    return page;
}

} // namespace cv::nick
