// SPDX-License-Identifier: Apache-2.0
#include <opencv2/imgproc.hpp>

#include "codecs/failure.hpp"
#include "codecs/tiff_session.hpp"
#include "write/bits.hpp"
#include "write/encoders.hpp"

namespace cv::nick {
namespace {

class TiffEncoder final : public Encoder
{
public:
    explicit TiffEncoder(Storage& file) : session_(file, "w") { check(session_.get() != nullptr); }

    void addPage(const Picture& picture, const PageText& /*text*/) override
    {
        const auto& [image, dpi, profile, paper] = picture;
        TIFF* tiff = session_.get();
        // A copy in every case, since libtiff may change what it encodes.
        Mat rows = packBits(image, 0);
        const bool twoTones = !rows.empty();
        if (!twoTones)
            image.channels() == 1 ? image.copyTo(rows) : cvtColor(image, rows, COLOR_BGR2RGB);
        const int model = image.channels() == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.cols);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.rows);
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, image.rows);
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image.channels());
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, twoTones ? 1 : 8);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, twoTones ? PHOTOMETRIC_MINISWHITE : model);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, twoTones ? COMPRESSION_CCITTFAX4 : COMPRESSION_LZW);
        if (!dpi.empty())
        {
            TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
            TIFFSetField(tiff, TIFFTAG_XRESOLUTION, dpi.width);
            TIFFSetField(tiff, TIFFTAG_YRESOLUTION, dpi.height);
        }
        if (!profile.empty() && !twoTones)
            TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<uint32_t>(profile.size()), profile.data());
        const auto size = static_cast<tmsize_t>(rows.total() * rows.elemSize());
        check(TIFFWriteEncodedStrip(tiff, 0, rows.data, size) >= 0 && session_.error().empty() &&
              TIFFWriteDirectory(tiff) != 0);
    }

private:
    void check(bool succeeded) const
    {
        session_.file().rethrow();
        if (!succeeded)
            refuse("cannot write it: " + session_.error());
    }

    TiffSession session_;
};

} // namespace

std::unique_ptr<Encoder> makeTiffEncoder(Storage& file)
{
    return std::make_unique<TiffEncoder>(file);
}

std::string encodeFax(const Mat& image)
{
    MemoryStorage file;
    TiffEncoder(file).addPage({image}, {});
    const TiffSession written(file, "r");
    CV_Assert(written.get() != nullptr);
    return file.content.substr(TIFFGetStrileOffset(written.get(), 0), TIFFGetStrileByteCount(written.get(), 0));
}

} // namespace cv::nick
