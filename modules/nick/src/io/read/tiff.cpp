// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <cstring>

#include <opencv2/imgproc.hpp>

#include "io/failure.hpp"
#include "io/read/bytes.hpp"
#include "io/read/decoders.hpp"
#include "io/tiff_session.hpp"

namespace cv::nick {
namespace {

/// Spreads packed samples over whole bytes or words, and over their full range.
template <class Sample>
void unpackRow(const uchar* packed, int bits, Sample* samples, int count)
{
    const uint32_t largest = (1U << bits) - 1;
    // For 1, 2 and 4 bits the factor is whole.
    const double gain = static_cast<double>(std::numeric_limits<Sample>::max()) / largest;
    uint32_t buffer = 0;
    for (int i = 0, held = 0; i < count; i++)
    {
        for (; held < bits; held += 8)
            buffer = buffer << 8 | *packed++;
        held -= bits;
        samples[i] = saturate_cast<Sample>((buffer >> held & largest) * gain);
    }
}

void unpackBits(const uchar* packed, uchar* samples, int count)
{
    using Octet = std::array<uchar, 8>;
    static const std::array<Octet, 256> OCTETS = [] {
        std::array<Octet, 256> octets{};
        for (int byte = 0; byte < 256; byte++)
        {
            const auto bits = static_cast<uchar>(byte);
            unpackRow(&bits, 1, octets[byte].data(), 8);
        }
        return octets;
    }();
    for (; count >= 8; count -= 8, samples += 8)
        std::memcpy(samples, OCTETS[*packed++].data(), 8);
    unpackRow(packed, 1, samples, count);
}

class TiffDecoder
{
public:
    /// Without "m", libtiff would map the file, and a long document would count as the process's memory.
    explicit TiffDecoder(const std::string& filename)
        : fileSize_(Bytes::ofFile(filename).size()),
          session_([&](TIFFOpenOptions* options) { return TIFFOpenExt(filename.c_str(), "rm", options); }, TIFFClose),
          tiff_(session_.get())
    {
        if (tiff_ == nullptr)
            fail();
    }

    /// Where each page's directory is, so that the last page is as quick to find as the first.
    std::vector<uint64_t> findPages()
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
                fail();
        }
        if (pages.empty() && children > 0)
            refuse("it holds only previews, as a camera's raw file does; develop it first");
        return pages.empty() ? std::vector{first} : pages;
    }

    StoredPage decode(uint64_t directory, const ReadRequest& request)
    {
        if (directory != TIFFCurrentDirOffset(tiff_) && TIFFSetSubDirectory(tiff_, directory) == 0)
            fail();
        session_.forgetError();
        const Size size = request.admit(field<uint32_t>(TIFFTAG_IMAGEWIDTH), field<uint32_t>(TIFFTAG_IMAGELENGTH));
        const Size block = blockSize(size, request);
        const auto unit = field<uint16_t>(TIFFTAG_RESOLUTIONUNIT);
        const double perInch = unit == RESUNIT_INCH ? 1 : unit == RESUNIT_CENTIMETER ? 2.54 : 0;
        StoredPage page;
        page.placement = {Size2d(field<float>(TIFFTAG_XRESOLUTION), field<float>(TIFFTAG_YRESOLUTION)) * perInch,
                          field<uint16_t>(TIFFTAG_ORIENTATION)};

        // Faxes may leave the tag out, and are then min-is-white, which is 0.
        const auto model = field<uint16_t>(TIFFTAG_PHOTOMETRIC);
        const int colours = model <= PHOTOMETRIC_MINISBLACK  ? 1
                            : model == PHOTOMETRIC_RGB       ? 3
                            : model == PHOTOMETRIC_SEPARATED ? 4
                                                             : 0;
        page.premultiplied = colours == 0 || alphaKind() == EXTRASAMPLE_ASSOCALPHA;
        page.pixels = colours == 0 ? readAsBgra(size) : interpret(readSamples(size, block), model, colours);
        return page;
    }

private:
    [[noreturn]] void fail() const
    {
        const std::string error = session_.error();
        if (error.find("Can not read TIFF directory") != std::string::npos || error.find("Cannot read TIFF") == 0 ||
            error.find("Seek error") != std::string::npos || (tiff_ != nullptr && dataEndsEarly()))
            refuse(TRUNCATED);
        refuseAsDamaged(error.empty() ? "its data cannot be decoded" : error);
    }

    bool dataEndsEarly() const
    {
        const uint32_t count = TIFFIsTiled(tiff_) != 0 ? TIFFNumberOfTiles(tiff_) : TIFFNumberOfStrips(tiff_);
        return count > 0 &&
               TIFFGetStrileOffset(tiff_, count - 1) + TIFFGetStrileByteCount(tiff_, count - 1) > fileSize_;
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
        return forTile.admit(field<uint32_t>(TIFFTAG_TILEWIDTH), field<uint32_t>(TIFFTAG_TILELENGTH));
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
        constexpr int MOST_CHANNELS = 8;
        const int bits = field<uint16_t>(TIFFTAG_BITSPERSAMPLE), channels = field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        if (channels < 1 || channels > MOST_CHANNELS)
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
                if (got < wanted || !session_.error().empty() || lostItsWay(part.rows))
                    fail();
                for (int y = 0; y < part.rows; y++)
                    copyRow(buffer.data() + y * rowBytes, bits, isUnsigned, part.row(y));
            }
        }
    }

    /// G3 recovers at the next line, but in G4 each line builds on the last. Some writers end a line or two early.
    bool lostItsWay(int rows)
    {
        constexpr int SLACK = 4;
        return session_.takeFirstBadLine() < rows - SLACK &&
               field<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_CCITTFAX4;
    }

    static void copyRow(const uchar* stored, int bits, bool isUnsigned, Mat row)
    {
        const int count = row.cols * row.channels();
        if (bits == 32 && isUnsigned)
            std::copy_n(reinterpret_cast<const uint32_t*>(stored), count, row.ptr<float>());
        else if (bits % 8 == 0)
            std::memcpy(row.ptr(), stored, row.cols * row.elemSize());
        else if (bits == 1)
            unpackBits(stored, row.ptr(), count);
        else if (bits < 8)
            unpackRow(stored, bits, row.ptr(), count);
        else
            unpackRow(stored, bits, row.ptr<ushort>(), count);
    }

    /// The samples as grey or BGR, and alpha if there is one.
    Mat interpret(const Mat& samples, int model, int colours) const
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
            picture = bgrFromInvertedCmyk(picture);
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

    uint64_t fileSize_;
    TiffSession session_;
    TIFF* tiff_;
};

} // namespace

Document openTiff(const std::string& filename)
{
    const std::vector<uint64_t> pages = TiffDecoder(filename).findPages();
    return {static_cast<int>(pages.size()),
            [=](int index, const ReadRequest& request) { return TiffDecoder(filename).decode(pages[index], request); }};
}

} // namespace cv::nick
