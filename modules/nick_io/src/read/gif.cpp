// SPDX-License-Identifier: Apache-2.0
#include <gif_lib.h>

#include "codecs/cursor.hpp"
#include "codecs/failure.hpp"
#include "read/decoders.hpp"

namespace cv::nick {
namespace {

class GifDecoder
{
public:
    explicit GifDecoder(const Bytes& file) : file_(file.storage())
    {
        const auto read = [](GifFileType* state, GifByteType* bytes, int count) {
            return static_cast<int>(static_cast<Cursor*>(state->UserData)->read(bytes, count));
        };
        int code = 0;
        gif_.reset(DGifOpen(&file_, read, &code));
        if (!gif_)
            fail(code);
    }

    Mat decode(const ReadRequest& request)
    {
        Mat page;
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        while (record != TERMINATE_RECORD_TYPE)
        {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == EXTENSION_RECORD_TYPE)
                readExtension();
            if (record == IMAGE_DESC_RECORD_TYPE && !page.empty())
                refuse("it is an animation, not a page");
            if (record == IMAGE_DESC_RECORD_TYPE)
                page = readFrame(request);
        }
        if (page.empty())
            refuseAsDamaged("it holds no picture");
        return page;
    }

private:
    [[noreturn]] void fail(int code) const
    {
        file_.rethrow();
        if (file_.ranOut())
            refuse(TRUNCATED);
        refuseAsDamaged(GifErrorString(code) != nullptr ? GifErrorString(code) : "giflib gives no cause");
    }

    void check(int status) const
    {
        if (status == GIF_ERROR)
            fail(gif_->Error);
    }

    void readExtension()
    {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        GraphicsControlBlock control;
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            transparent_ = control.TransparentColor;
        while (block != nullptr)
            check(DGifGetExtensionNext(gif_.get(), &block));
    }

    Mat readFrame(const ReadRequest& request)
    {
        check(DGifGetImageDesc(gif_.get()));
        const GifImageDesc& frame = gif_->Image;
        const ColorMapObject* map = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
        if (map == nullptr)
            refuseAsDamaged("it has no palette");
        std::vector<Vec3b> palette(256, Vec3b::all(255));
        for (int i = 0; i < map->ColorCount; i++)
        {
            if (i != transparent_)
                palette.at(i) = {map->Colors[i].Blue, map->Colors[i].Green, map->Colors[i].Red};
        }

        std::vector<GifPixelType> row(request.checkedSize(frame.Width, frame.Height).width);
        Mat3b page(request.checkedSize(std::max(gif_->SWidth, frame.Left + frame.Width),
                                       std::max(gif_->SHeight, frame.Top + frame.Height)),
                   Vec3b::all(255));
        using Passes = std::vector<std::pair<int, int>>;
        for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        {
            for (int y = first; y < frame.Height; y += step)
            {
                check(DGifGetLine(gif_.get(), row.data(), frame.Width));
                std::transform(row.begin(), row.end(), &page(frame.Top + y, frame.Left),
                               [&](GifPixelType index) { return palette[index]; });
            }
        }
        return page;
    }

    Cursor file_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr,
                                                              [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }};
    int transparent_ = NO_TRANSPARENT_COLOR;
};

} // namespace

StoredPage decodeGif(const Bytes& file, const ReadRequest& request)
{
    return StoredPage(GifDecoder(file).decode(request));
}

} // namespace cv::nick
