// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <cstring>

#include <opencv2/imgproc.hpp>

#include "codecs/failure.hpp"
#include "codecs/tiff_session.hpp"
#include "read/decoders.hpp"
#include "read/deflate.hpp"
#include "read/jpeg.hpp"
#include "read/samples.hpp"

namespace cv::nick {
namespace {

class TiffDecoder
{
public:
    explicit TiffDecoder(const Bytes& file) : file_(file), session_(file.storage(), "r"), tiff_(session_.get())
    {
        if (tiff_ == nullptr)
            fail();
    }

    /// Where each page's directory is, so that the last page is as quick to find as the first.
    std::vector<uint64_t> findPages(std::string& damage)
    {
        uint16_t children = 0;
        uint64_t* offsets = nullptr;
        TIFFGetField(tiff_, TIFFTAG_SUBIFD, &children, &offsets);
        const uint64_t first = TIFFCurrentDirOffset(tiff_);
        std::vector<uint64_t> pages;
        for (bool more = true; more;)
        {
            if ((field<uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0)
                pages.push_back(TIFFCurrentDirOffset(tiff_));
            session_.forgetError();
            more = TIFFLastDirectory(tiff_) == 0;
            if (more && TIFFReadDirectory(tiff_) == 0)
            {
                damage = failure();
                break;
            }
        }
        if (pages.empty() && children > 0)
            refuse("it holds only previews, as a camera's raw file does; develop it first");
        return pages.empty() ? std::vector{first} : pages;
    }

    StoredPage blank(uint64_t directory, const ReadRequest& request)
    {
        const Size size = enter(directory, request);
        return StoredPage(Mat1b(size, 255), placement());
    }

    StoredPage decode(uint64_t directory, const ReadRequest& request)
    {
        const Size size = enter(directory, request), block = blockSize(size, request);
        StoredPage page({}, placement());

        const char* profile = nullptr;
        if (uint32_t length = 0; TIFFGetField(tiff_, TIFFTAG_ICCPROFILE, &length, &profile) != 0)
            page.profile.assign(profile, length);

        // Faxes may leave the tag out, and are then min-is-white, which is 0.
        const auto model = field<uint16_t>(TIFFTAG_PHOTOMETRIC);
        const int colours = model <= PHOTOMETRIC_MINISBLACK  ? 1
                            : model == PHOTOMETRIC_RGB       ? 3
                            : model == PHOTOMETRIC_SEPARATED ? 4
                                                             : 0;
        page.premultiplied = colours == 0 || alphaKind() == EXTRASAMPLE_ASSOCALPHA;
        page.pixels =
            colours == 0 ? readAsBgra(size) : interpret(readSamples(size, block), model, colours, page.profile);
        checkCompressedData(block);
        // A fax line that was lost on the way takes a sliver of a letter. Many of them take words.
        constexpr int FEW_LINES = 4, ONE_IN = 50;
        if (badLines_ > std::max(FEW_LINES, size.height / ONE_IN))
            refuseAsDamaged(format("%d of the fax's %d lines cannot be decoded", badLines_, size.height));
        if (badLines_ > 0)
            page.warning = format("%d of the fax's %d lines could not be decoded", badLines_, size.height);
        return page;
    }

private:
    Size enter(uint64_t directory, const ReadRequest& request)
    {
        if (directory != TIFFCurrentDirOffset(tiff_) && TIFFSetSubDirectory(tiff_, directory) == 0)
            fail();
        session_.forgetError();
        return request.checkedSize(field<uint32_t>(TIFFTAG_IMAGEWIDTH), field<uint32_t>(TIFFTAG_IMAGELENGTH));
    }

    Placement placement() const
    {
        const Size2d density(field<float>(TIFFTAG_XRESOLUTION), field<float>(TIFFTAG_YRESOLUTION));
        const auto unit = field<uint16_t>(TIFFTAG_RESOLUTIONUNIT);
        return {unit == RESUNIT_NONE ? dpiFromAspect(density.width, density.height)
                                     : density * (unit == RESUNIT_CENTIMETER ? 2.54 : 1),
                field<uint16_t>(TIFFTAG_ORIENTATION)};
    }

    std::string failure() const
    {
        session_.file().rethrow();
        const std::string error = session_.error();
        if (session_.file().ranOut() || (tiff_ != nullptr && dataEndsEarly()))
            return TRUNCATED;
        return DAMAGED + (error.empty() ? "its data cannot be decoded" : error);
    }

    [[noreturn]] void fail() const { refuse(failure()); }

    uint32_t blockCount() const
    {
        return TIFFIsTiled(tiff_) != 0 ? TIFFNumberOfTiles(tiff_) : TIFFNumberOfStrips(tiff_);
    }

    /// libtiff stops when it has a block's pixels, and so misses what Deflate and JPEG would show at their end.
    void checkCompressedData(Size block) const
    {
        const auto coding = field<uint16_t>(TIFFTAG_COMPRESSION);
        const bool isDeflate = coding == COMPRESSION_ADOBE_DEFLATE || coding == COMPRESSION_DEFLATE;
        // PackBits has a count that is not zero before every 128 bytes, unless a row is one byte long.
        constexpr size_t MANY_ZEROS = 256;
        const bool isPacked = coding == COMPRESSION_PACKBITS && block.width > 8;
        for (uint32_t i = 0; (isDeflate || isPacked || coding == COMPRESSION_JPEG) && i < blockCount(); i++)
        {
            std::string data = file_.atMost(TIFFGetStrileOffset(tiff_, i), TIFFGetStrileByteCount(tiff_, i));
            if (isDeflate && field<uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB)
                TIFFReverseBits(reinterpret_cast<uint8_t*>(data.data()), static_cast<tmsize_t>(data.size()));
            if (isPacked && longestRunOfZeros(data) >= MANY_ZEROS)
                refuseAsDamaged(ZEROED);
            // Some writers fill the last strip up.
            if (isDeflate)
                checkDeflate(data, 2 * (TIFFIsTiled(tiff_) != 0 ? TIFFTileSize64(tiff_) : TIFFStripSize64(tiff_)) +
                                       (1 << 24));
#ifdef NICK_HAVE_JPEG
            else if (!isPacked && data.size() > 2 && field<uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8 &&
                     field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) != 2)
                decodeJpegSamples(withJpegTables(data), {4.0 * block.width * block.height + (1 << 24)});
#endif
        }
    }

    /// The tables and a block each begin and end with a marker of two bytes.
    std::string withJpegTables(const std::string& data) const
    {
        uint32_t length = 0;
        const char* tables = nullptr;
        TIFFGetField(tiff_, TIFFTAG_JPEGTABLES, &length, &tables);
        return length < 4 ? data : std::string(tables, length - 2) + data.substr(2);
    }

    bool dataEndsEarly() const
    {
        const uint32_t count = blockCount();
        return count > 0 &&
               TIFFGetStrileOffset(tiff_, count - 1) + TIFFGetStrileByteCount(tiff_, count - 1) > file_.size();
    }

    template <class Value>
    Value field(uint32_t tag) const
    {
        Value value{};
        TIFFGetFieldDefaulted(tiff_, tag, &value);
        return value;
    }

    int alphaKind() const
    {
        uint16_t count = 0, *kinds = nullptr;
        TIFFGetFieldDefaulted(tiff_, TIFFTAG_EXTRASAMPLES, &count, &kinds);
        return count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    }

    Size blockSize(Size page, const ReadRequest& request) const
    {
        if (TIFFIsTiled(tiff_) == 0)
            return {page.width,
                    static_cast<int>(std::clamp<uint32_t>(field<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, page.height))};
        // A tile may be larger than its page, but a small page must not ask for any amount of memory.
        constexpr double LARGEST_USUAL_TILE = 4096 * 4096;
        const ReadRequest forTile{std::max(request.maxPixels, LARGEST_USUAL_TILE), false};
        return forTile.checkedSize(field<uint32_t>(TIFFTAG_TILEWIDTH), field<uint32_t>(TIFFTAG_TILELENGTH));
    }

    int depthOf(int bits) const
    {
        const auto kind = field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
        if (kind == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64))
            return bits == 16 ? CV_16F : bits == 32 ? CV_32F : CV_64F;
        if (kind == SAMPLEFORMAT_INT && (bits == 8 || bits == 16 || bits == 32))
            return bits == 8 ? CV_8S : bits == 16 ? CV_16S : CV_32S;
        if (kind == SAMPLEFORMAT_UINT && bits == 32)
            return CV_32F;
        if ((kind != SAMPLEFORMAT_UINT && kind != SAMPLEFORMAT_VOID) || bits < 1 || bits > 16)
            refuseAsDamaged(format("its samples have %d bits in TIFF's sample format %d", bits, kind));
        return bits <= 8 ? CV_8U : CV_16U;
    }

    /// Every sample as it is stored, in as many channels.
    Mat readSamples(Size size, Size block)
    {
        constexpr int MAX_CHANNELS = 8;
        const int bits = field<uint16_t>(TIFFTAG_BITSPERSAMPLE), channels = field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        if (channels < 1 || channels > MAX_CHANNELS)
            refuseAsDamaged(format("it has %d channels", channels));
        const bool planar = field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        std::vector<Mat> planes(planar ? channels : 1);
        for (size_t i = 0; i < planes.size(); i++)
        {
            planes[i].create(size, CV_MAKETYPE(depthOf(bits), planar ? 1 : channels));
            readPlane(planes[i], static_cast<uint16_t>(i), bits, block);
        }
        Mat samples = planes.front();
        if (planes.size() > 1)
            merge(planes, samples);
        return samples;
    }

    void readPlane(Mat& plane, uint16_t index, int bits, Size block)
    {
        const bool isUnsigned = field<uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT;
        const bool tiled = TIFFIsTiled(tiff_) != 0;
        const size_t rowBytes = (static_cast<size_t>(block.width) * plane.channels() * bits + 7) / 8;
        std::vector<uchar> buffer(rowBytes * block.height);
        for (int top = 0; top < plane.rows; top += block.height)
        {
            for (int left = 0; left < plane.cols; left += block.width)
            {
                Mat part = plane(Rect(Point(left, top), block) & Rect(Point(), plane.size()));
                const auto wanted = static_cast<tmsize_t>(rowBytes * (tiled ? block.height : part.rows));
                std::fill(buffer.begin(), buffer.end(), 0); // what a fax leaves out is paper
                const tmsize_t got =
                    tiled
                        ? TIFFReadEncodedTile(tiff_, TIFFComputeTile(tiff_, left, top, 0, index), buffer.data(), wanted)
                        : TIFFReadEncodedStrip(tiff_, TIFFComputeStrip(tiff_, top, index), buffer.data(), wanted);
                if (got < wanted || !session_.error().empty() || isOutOfSync(part.rows))
                    fail();
                for (int y = 0; y < part.rows; y++)
                    copyRow(buffer.data() + y * rowBytes, bits, isUnsigned, part.row(y));
            }
        }
    }

    /// G3 recovers at the next line, but in G4 each line builds on the last. Some writers end a line or two early.
    bool isOutOfSync(int rows)
    {
        constexpr int SLACK = 4;
        const TiffSession::BadLines bad = session_.takeBadLines();
        badLines_ += bad.count;
        return bad.first < rows - SLACK && (field<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_CCITTFAX4 ||
                                            (bad.endedEarly && bad.last < rows - SLACK));
    }

    static void copyRow(const uchar* stored, int bits, bool isUnsigned, Mat row)
    {
        const int count = row.cols * row.channels();
        if (bits == 32 && isUnsigned)
            std::copy_n(reinterpret_cast<const uint32_t*>(stored), count, row.ptr<float>());
        else if (bits % 8 == 0)
            std::memcpy(row.ptr(), stored, row.cols * row.elemSize());
        else if (bits < 8)
            unpackBytes(stored, bits, row.ptr(), count);
        else
            unpackRow(stored, bits, row.ptr<ushort>(), count);
    }

    /// The samples as grey or BGR, and alpha if there is one.
    Mat interpret(const Mat& samples, int model, int colours, const std::string& profile) const
    {
        static constexpr std::array AS_STORED{0, 0, 1, 1, 2, 2, 3, 3}, RGB_TO_BGR{0, 2, 1, 1, 2, 0, 3, 3};
        const bool countsInk = model == PHOTOMETRIC_MINISWHITE || model == PHOTOMETRIC_SEPARATED;
        if (samples.channels() < colours || (countsInk && samples.depth() != CV_8U && samples.depth() != CV_16U))
            refuseAsDamaged(format("its samples do not suit TIFF's colour model %d", model));
        Mat picture = samples.channels() == 1 ? samples : Mat(samples.size(), CV_MAKETYPE(samples.depth(), colours));
        if (samples.channels() > 1)
            mixChannels(&samples, 1, &picture, 1, (colours == 3 ? RGB_TO_BGR : AS_STORED).data(), colours);
        if (countsInk && picture.depth() == CV_16U && samples.channels() == colours)
            fitDepth(picture);
        if (countsInk)
            bitwise_not(picture, picture);
        if (colours == 4)
            picture = bgrFromInvertedCmyk(picture, profile);
        if (samples.channels() > colours && alphaKind() != EXTRASAMPLE_UNSPECIFIED)
        {
            Mat alpha;
            extractChannel(samples, alpha, colours);
            merge(std::vector{picture, alpha}, picture);
        }
        return picture;
    }

    /// libtiff's own conversion, for palettes, YCbCr and Lab.
    Mat readAsBgra(Size size)
    {
        Mat pixels(size, CV_8UC4);
        // Asking for the stored orientation keeps libtiff from flipping; it cannot transpose.
        if (TIFFReadRGBAImageOriented(tiff_, size.width, size.height, pixels.ptr<uint32_t>(),
                                      field<uint16_t>(TIFFTAG_ORIENTATION), 1) == 0 ||
            !session_.error().empty())
            fail();
        cvtColor(pixels, pixels, COLOR_RGBA2BGRA);
        return pixels;
    }

    Bytes file_;
    TiffSession session_;
    TIFF* tiff_;
    int badLines_ = 0;
};

class TiffDocument final : public Document
{
public:
    explicit TiffDocument(const Bytes& file) : file_(file), pages_(TiffDecoder(file).findPages(damage)) {}

    int pageCount() const override { return static_cast<int>(pages_.size()); }
    StoredPage decode(int index, const ReadRequest& request) const override
    {
        return TiffDecoder(file_).decode(pages_.at(index), request);
    }
    StoredPage blank(int index, const ReadRequest& request) const override
    {
        return TiffDecoder(file_).blank(pages_.at(index), request);
    }

private:
    Bytes file_;
    std::vector<uint64_t> pages_;
};

} // namespace

std::unique_ptr<Document> openTiff(const Bytes& file)
{
    return std::make_unique<TiffDocument>(file);
}

StoredPage decodeFax(const std::string& data, Size size, int k)
{
    const auto file = std::make_shared<MemoryStorage>();
    {
        const TiffSession session(*file, "w");
        TIFF* tiff = session.get();
        CV_Assert(tiff != nullptr);
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, size.height);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 1);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, k < 0 ? COMPRESSION_CCITTFAX4 : COMPRESSION_CCITTFAX3);
        if (k > 0)
            TIFFSetField(tiff, TIFFTAG_GROUP3OPTIONS, GROUP3OPT_2DENCODING);
        TIFFWriteRawStrip(tiff, 0, std::string(data).data(), static_cast<tmsize_t>(data.size()));
    }
    return openTiff(Bytes(file))->decode(0, {HUGE_VAL});
}

} // namespace cv::nick
