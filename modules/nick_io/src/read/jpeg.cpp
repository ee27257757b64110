// SPDX-License-Identifier: Apache-2.0
// A JPEG has no checksum, and libjpeg takes almost any bytes for pixels. Damage shows when the data ends before the
// picture or after it, and in zeros that no encoder would write.
#include "read/jpeg.hpp"

#include <map>

#include <opencv2/imgproc.hpp>

#include "codecs/jpeg_session.hpp"
#include "read/decoders.hpp"
#include "read/headers.hpp"

namespace cv::nick {
namespace {

constexpr int EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2;
constexpr std::string_view END_MARKER = "\xff\xd9", PROFILE_NAME = "ICC_PROFILE";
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
            jpeg_save_markers(this, PROFILE_MARKER, 0xffff);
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

    std::string profile() const
    {
        // After its name and a zero, each part has its number and their count.
        constexpr size_t NUMBER = PROFILE_NAME.size() + 1, DATA = NUMBER + 2;
        std::map<uchar, std::string> parts;
        for (jpeg_saved_marker_ptr saved = marker_list; saved != nullptr; saved = saved->next)
        {
            const std::string part(saved->data, saved->data + saved->data_length);
            if (part.rfind(PROFILE_NAME, 0) == 0 && part.size() > DATA)
                parts[part[NUMBER]] = part.substr(DATA);
        }
        std::string whole;
        for (const auto& part : parts)
            whole += part.second;
        return whole;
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
            jpeg.arith_code != 0,
            jpeg.profile()};
}

std::string bareJpeg(std::string_view bytes)
{
    constexpr int START = 0xd8, SCAN = 0xda, ADOBE_MARKER = JPEG_APP0 + 14, LAST_APP = JPEG_APP0 + 15;
    constexpr size_t HEAD = 4, JFIF_FIELDS = 12, ADOBE_FIELDS = 12;
    const auto byteAt = [&](size_t at) { return static_cast<uchar>(bytes[at]); };
    std::string bare = "\xff\xd8";
    bool isInScan = false;
    for (size_t at = bare.size(), copied = at;; at++)
    {
        at = std::min(bytes.find('\xff', at), bytes.size());
        const int marker = at + 1 < bytes.size() ? byteAt(at + 1) : JPEG_EOI;
        // Stuffing, padding and restarts belong to the compressed data.
        if (marker <= 1 || marker == 0xff || (marker >= JPEG_RST0 && marker <= START))
            continue;
        bare += isInScan ? bytes.substr(copied, at - copied) : "";
        if (marker == JPEG_EOI || at + HEAD > bytes.size())
            return bare.append(END_MARKER);
        const std::string_view segment = bytes.substr(at, 2 + std::max(byteAt(at + 2) << 8 | byteAt(at + 3), 2));
        const std::string_view content = segment.substr(HEAD);
        const auto keepStart = [&](std::string fields) {
            bare += {'\xff', static_cast<char>(marker), '\0', static_cast<char>(fields.size() + 2)};
            bare += fields;
        };
        if (marker == JPEG_APP0 && content.rfind("JFIF", 0) == 0)
            keepStart(std::string(content.substr(0, JFIF_FIELDS)).append(2, '\0')); // a thumbnail of no size
        else if (marker == ADOBE_MARKER && content.rfind("Adobe", 0) == 0)
            keepStart(std::string(content.substr(0, ADOBE_FIELDS)));
        else if ((marker == PROFILE_MARKER && content.rfind(PROFILE_NAME, 0) == 0) ||
                 (marker != JPEG_COM && (marker < JPEG_APP0 || marker > LAST_APP)))
            bare += segment;
        isInScan = marker == SCAN;
        copied = at + segment.size();
        at = copied - 1;
    }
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
    page.profile = jpeg.profile();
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
        page.pixels = bgrFromInvertedCmyk(page.pixels, page.profile);
    return page;
}

} // namespace cv::nick
