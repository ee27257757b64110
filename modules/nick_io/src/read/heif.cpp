// SPDX-License-Identifier: Apache-2.0
// HEIC, as phones save it. libheif applies the file's own turns and mirrors, which overrule EXIF's.
#include <atomic>

#include <libheif/heif.h>
#include <opencv2/imgproc.hpp>

#include "codecs/cursor.hpp"
#include "codecs/failure.hpp"
#include "read/decoders.hpp"
#include "read/headers.hpp"

namespace cv::nick {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(const Object*)>;

class HeifDecoder
{
public:
    explicit HeifDecoder(const Bytes& file) : file_(file.storage()), context_(heif_context_alloc(), heif_context_free)
    {
        static const heif_error started = heif_init(nullptr);
        check(started);
        reader_.reader_api_version = 1;
        reader_.get_position = [](void* self) { return static_cast<int64_t>(of(self).file_.position()); };
        reader_.seek = [](int64_t position, void* self) { return of(self).file_.seek(position, SEEK_SET), 0; };
        reader_.wait_for_file_size = [](int64_t size, void* self) {
            return static_cast<uint64_t>(size) <= of(self).file_.size() ? heif_reader_grow_status_size_reached
                                                                        : heif_reader_grow_status_size_beyond_eof;
        };
        reader_.read = [](void* bytes, size_t count, void* self) {
            const size_t done = of(self).file_.read(bytes, count);
            of(self).zeros_ = std::max<size_t>(of(self).zeros_, longestRunOfZeros({static_cast<char*>(bytes), done}));
            return done == count ? 0 : 1;
        };
        check(heif_context_read_from_reader(context_.get(), &reader_, this, nullptr));
        pictures_.resize(heif_context_get_number_of_top_level_images(context_.get()));
        heif_context_get_list_of_top_level_image_IDs(context_.get(), pictures_.data(), pictureCount());
        if (pictures_.empty())
            refuseAsDamaged("it holds no picture");
    }

    int pictureCount() const { return static_cast<int>(pictures_.size()); }

    StoredPage decode(int index, const ReadRequest& request)
    {
        heif_image_handle* found = nullptr;
        check(heif_context_get_image_handle(context_.get(), pictures_.at(index), &found));
        const Owned<heif_image_handle> picture(found, heif_image_handle_release);
        request.checkedSize(heif_image_handle_get_width(found), heif_image_handle_get_height(found));
        const bool hasAlpha = heif_image_handle_has_alpha_channel(found) != 0;
        const Size2d dpi = dpiOf(found);

        heif_context_set_max_decoding_threads(context_.get(), getNumThreads() > 1 ? getNumThreads() : 0);
        heif_image* decoded = nullptr;
        zeros_ = 0;
        const heif_error status =
            heif_decode_image(found, &decoded, heif_colorspace_RGB,
                              hasAlpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, nullptr);
        const Owned<heif_image> image(decoded, heif_image_release);
        // The decoder hides damage. But HEVC never has three zeros in a row, and now libheif reads nothing else.
        constexpr size_t MANY_ZEROS = 32;
        if (zeros_ >= MANY_ZEROS)
            refuseAsDamaged(ZEROED);
        check(status);

        int stride = 0;
        uint8_t* rows = heif_image_get_plane(decoded, heif_channel_interleaved, &stride);
        const Mat stored(heif_image_get_height(decoded, heif_channel_interleaved),
                         heif_image_get_width(decoded, heif_channel_interleaved), hasAlpha ? CV_8UC4 : CV_8UC3, rows,
                         stride);
        StoredPage page({}, {dpi});
        cvtColor(stored, page.pixels, hasAlpha ? COLOR_RGBA2BGRA : COLOR_RGB2BGR);
        page.profile.resize(heif_image_handle_get_raw_color_profile_size(found));
        if (!page.profile.empty())
            check(heif_image_handle_get_raw_color_profile(found, page.profile.data()));
        page.premultiplied = heif_image_handle_is_premultiplied_alpha(found) != 0;
        return page;
    }

private:
    static HeifDecoder& of(void* self) { return *static_cast<HeifDecoder*>(self); }

    void check(const heif_error& status) const
    {
        file_.rethrow();
        if (status.code != heif_error_Ok && (status.subcode == heif_suberror_End_of_data || file_.ranOut()))
            refuse(TRUNCATED);
        if (status.code != heif_error_Ok)
            refuseAsDamaged(status.message);
    }

    static Size2d dpiOf(const heif_image_handle* picture)
    {
        // The block begins with the number of bytes that lie before EXIF's own header.
        constexpr size_t PREFIX = 4;
        heif_item_id block = 0;
        if (heif_image_handle_get_list_of_metadata_block_IDs(picture, "Exif", &block, 1) < 1)
            return {};
        std::string exif(heif_image_handle_get_metadata_size(picture, block), '\0');
        if (exif.size() < PREFIX || heif_image_handle_get_metadata(picture, block, exif.data()).code != heif_error_Ok)
            return {};
        const Bytes bytes = Bytes::ofString(exif);
        return parseExif(bytes.atMost(PREFIX + bytes.bigEndian(0, PREFIX), bytes.size())).dpi;
    }

    Cursor file_;
    heif_reader reader_{};
    std::atomic<size_t> zeros_ = 0; ///< the longest run that has been read
    std::unique_ptr<heif_context, void (*)(heif_context*)> context_;
    std::vector<heif_item_id> pictures_;
};

class HeifDocument final : public Document
{
public:
    explicit HeifDocument(const Bytes& file) : file_(file), count_(HeifDecoder(file).pictureCount()) {}

    int pageCount() const override { return count_; }
    StoredPage decode(int index, const ReadRequest& request) const override
    {
        return HeifDecoder(file_).decode(index, request);
    }

private:
    Bytes file_;
    int count_;
};

} // namespace

std::unique_ptr<Document> openHeif(const Bytes& file)
{
    return std::make_unique<HeifDocument>(file);
}

} // namespace cv::nick
