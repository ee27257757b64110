// SPDX-License-Identifier: Apache-2.0
#include "pdf/pictures.hpp"

#include <lcms2.h>
#include <opencv2/imgproc.hpp>

#include "opencv2/nick/document.hpp"
#include "pdf/images.hpp"
#include "pdf/layers.hpp"
#include "read/jpeg.hpp"
#include "support/text/text.hpp"
#include "write/bits.hpp"
#include "write/encoders.hpp"

namespace cv::nick::pdf {
namespace {

constexpr int QUALITY = 85, QUALITY_OF_BACKGROUND = 45;

std::string entriesOf(Size size)
{
    return format("/Type /XObject /Subtype /Image /Width %d /Height %d ", size.width, size.height);
}

std::string entriesOf(Size size, int channels, int bits = 8)
{
    const char* model = channels == 1 ? "Gray" : channels == 3 ? "RGB" : "CMYK";
    return entriesOf(size) + format("/BitsPerComponent %d /ColorSpace /Device%s ", bits, model);
}

Object addFax(const Mat& image, const std::string& kind, const Spool& spool, QPDF& document)
{
    return spool.addStream(
        document, encodeFax(image),
        entriesOf(image.size()) + kind +
            format(" /BitsPerComponent 1 /Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns %d /Rows %d >>",
                   image.cols, image.rows));
}

/// A screenshot or a drawn page, which is smaller without loss than as a JPEG.
bool isMostlyFlat(const Mat& picture)
{
    constexpr double MOSTLY = 0.75;
    const Mat changes =
        picture.rowRange(1, picture.rows).reshape(1) != picture.rowRange(0, picture.rows - 1).reshape(1);
    return countNonZero(changes) < (1 - MOSTLY) * static_cast<double>(changes.total());
}

Object addPicture(const Mat& picture, int quality, const Spool& spool, QPDF& document)
{
    constexpr int LONGEST_JPEG = 65500;
    const std::string entries = entriesOf(picture.size(), picture.channels());
    const bool fitsJpeg = std::max(picture.cols, picture.rows) <= LONGEST_JPEG && picture.rows > 1;
    const std::string jpeg = fitsJpeg ? encodeJpeg({picture}, quality) : "";
    if (!fitsJpeg || isMostlyFlat(picture))
    {
        Mat samples;
        picture.channels() == 1 ? picture.copyTo(samples) : cvtColor(picture, samples, COLOR_BGR2RGB);
        const std::string exact = deflated({samples.ptr<char>(), samples.total() * samples.elemSize()});
        if (!fitsJpeg || exact.size() <= jpeg.size())
            return spool.addStream(document, exact, entries + "/Filter /FlateDecode");
    }
    return spool.addStream(document, jpeg, entries + "/Filter /DCTDecode");
}

/// Whether PDF and PDF/A take this ICC profile for a picture of so many components.
bool isUsableProfile(const std::string& bytes, int components)
{
    constexpr double TOO_NEW = 5;
    const std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)> profile(
        cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())), cmsCloseProfile);
    if (!profile)
        return false;
    const cmsProfileClassSignature kind = cmsGetDeviceClass(profile.get());
    return cmsGetColorSpace(profile.get()) == (components == 1   ? cmsSigGrayData
                                               : components == 3 ? cmsSigRgbData
                                                                 : cmsSigCmykData) &&
           cmsGetProfileVersion(profile.get()) < TOO_NEW &&
           (kind == cmsSigInputClass || kind == cmsSigDisplayClass || kind == cmsSigOutputClass ||
            kind == cmsSigColorSpaceClass);
}

} // namespace

std::vector<Layer> layersOf(const Mat& picture, int style, const Spool& spool, QPDF& document)
{
    if (const bool hasTwoTones = !packBits(picture, 0).empty(); hasTwoTones || style == PDF_PICTURE_BW)
    {
        Mat binary = hasTwoTones ? picture : Mat();
        if (!hasTwoTones)
            binarize(picture, binary);
        return {{addFax(binary, "/ColorSpace /DeviceGray", spool, document)}};
    }
    if (style == PDF_PICTURE_ORIGINAL)
        return {{addPicture(picture, QUALITY, spool, document)}};

    const Layers split = splitIntoLayers(picture);
    std::vector<Layer> layers{{addPicture(split.background, QUALITY_OF_BACKGROUND, spool, document)}};
    for (const auto& [shapes, colour] : split.inks)
    {
        std::ostringstream setUp = neutralStream();
        setUp << colour[2] / 255.0 << ' ' << colour[1] / 255.0 << ' ' << colour[0] / 255.0 << " rg ";
        layers.push_back({addFax(shapes, "/ImageMask true", spool, document), setUp.str()});
    }
    return layers;
}

std::optional<Layer> exactLayerOf(const Mat& picture, uint64_t maxBytes, const Spool& spool, QPDF& document)
{
    constexpr uchar AVERAGE = 3; // of PNG's predictors: the mean of the samples to the left and above
    const int bits = 8 * static_cast<int>(picture.elemSize1());
    if (bits == 8 && !packBits(picture, 0).empty())
        return std::nullopt;
    const int channels = picture.channels(), pixel = channels * bits / 8, length = picture.cols * pixel;
    Mat1b rows(picture.rows, 1 + length, AVERAGE);
    Mat row, above = Mat::zeros(1, picture.cols, picture.type());
    for (int y = 0; y < picture.rows; y++)
    {
        channels == 1 ? picture.row(y).copyTo(row) : cvtColor(picture.row(y), row, COLOR_BGR2RGB);
        // PDF stores the high byte first.
        for (int x = 0; bits == 16 && x < length; x += 2)
        {
            const ushort value = row.ptr<ushort>()[x / 2];
            row.data[x] = static_cast<uchar>(value >> 8);
            row.data[x + 1] = static_cast<uchar>(value);
        }
        for (int x = 0; x < length; x++)
            rows(y, 1 + x) =
                static_cast<uchar>(row.data[x] - ((x < pixel ? 0 : row.data[x - pixel]) + above.data[x]) / 2);
        std::swap(row, above);
    }
    const std::string exact = deflated({rows.ptr<char>(), rows.total()}, Packing::RUNS);
    if (exact.size() > maxBytes)
        return std::nullopt;
    return Layer{spool.addStream(
        document, exact,
        entriesOf(picture.size(), channels, bits) +
            format("/Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors %d /Columns %d /BitsPerComponent %d >>",
                   channels, picture.cols, bits))};
}

bool canEmbedJpeg(const std::string& bytes, bool pdfa)
{
    const JpegHeader header = parseJpeg(bytes);
    return !header.arithmetic &&
           (header.components == 1 || header.components == 3 || (header.components == 4 && !pdfa));
}

Layer layerOfJpeg(const std::string& bytes, const Spool& spool, QPDF& document)
{
    const JpegHeader header = parseJpeg(bytes);
    std::string entries = entriesOf(header.size, header.components) + "/Filter /DCTDecode";
    if (header.components == 3 && !header.isYCbCr && !header.fromAdobe)
        entries += " /DecodeParms << /ColorTransform 0 >>";
    if (header.components == 4 && header.fromAdobe)
        entries += " /Decode [1 0 1 0 1 0 1 0]";
    const Layer layer{spool.addStream(document, bareJpeg(bytes), entries),
                      operatorOf(orientationMatrix(header.placement.orientation))};
    setProfile(layer, header.profile, spool);
    return layer;
}

void setProfile(const Layer& layer, const std::string& profile, const Spool& spool)
{
    Object image = layer.image;
    const int components = componentsOf(image);
    if (numberOr(entry(image, "/BitsPerComponent"), 1) == 1 || !isUsableProfile(profile, components))
        return;
    const Object stream =
        spool.addStream(*image.getOwningQPDF(), deflated(profile), format("/Filter /FlateDecode /N %d", components));
    image.getDict().replaceKey("/ColorSpace", Object::newArray({Object::newName("/ICCBased"), stream}));
}

} // namespace cv::nick::pdf
