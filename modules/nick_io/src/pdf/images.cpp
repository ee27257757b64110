// SPDX-License-Identifier: Apache-2.0
#include "pdf/images.hpp"

#include <opencv2/imgproc.hpp>

#include "codecs/failure.hpp"
#include "pdf/source.hpp"
#include "read/decoders.hpp"
#include "read/jpeg.hpp"
#include "read/samples.hpp"

namespace cv::nick::pdf {
namespace {

/// The number of components, and whether they are grey, RGB or CMYK.
std::pair<int, bool> describeColours(const Object& space)
{
    static const std::map<std::string, std::pair<int, bool>> FAMILIES{
        {"/DeviceGray", {1, true}}, {"/CalGray", {1, true}},  {"/DeviceRGB", {3, true}},   {"/CalRGB", {3, true}},
        {"/DeviceCMYK", {4, true}}, {"/Indexed", {1, false}}, {"/Separation", {1, false}}, {"/Lab", {3, false}}};
    const std::vector<Object> parts = itemsOf(space);
    const std::string family = parts.empty() ? "" : nameOf(parts.front());
    if (family == "/ICCBased" && parts.size() > 1)
        return {std::clamp(saturate_cast<int>(numberOr(entry(parts[1], "/N"), 0)), 0, 4), true};
    const auto found = FAMILIES.find(family);
    return found != FAMILIES.end() ? found->second : std::pair(0, false);
}

uint64_t rowBytesOf(const EncodedImage& image)
{
    return (uint64_t{1} * image.size.width * image.components * image.bits + 7) / 8;
}

Mat unpacked(const EncodedImage& image)
{
    const uint64_t rowBytes = rowBytesOf(image);
    // Some writers leave out the last row.
    if (image.data.size() < rowBytes * (image.size.height - 1))
        refuseAsDamaged("the data of a picture ends early");
    if (!image.isPlain || image.bits > 8 || image.data.size() < rowBytes * image.size.height)
        return {};
    Mat pixels(image.size, CV_8UC(image.components));
    for (int y = 0; y < pixels.rows; y++)
        unpackBytes(reinterpret_cast<const uchar*>(&image.data[y * rowBytes]), image.bits, pixels.ptr(y),
                    pixels.cols * pixels.channels());
    if (pixels.channels() == 3)
        cvtColor(pixels, pixels, COLOR_RGB2BGR);
    return pixels;
}

} // namespace

EncodedImage::EncodedImage(const Object& image, const ReadRequest& request)
{
    constexpr int USUAL_FAX_WIDTH = 1728, MAX_COMPONENTS = 8;
    const auto whole = [](const Object& object, int otherwise) {
        return saturate_cast<int>(std::clamp(numberOr(object, otherwise), -1.0, 1e9));
    };
    size = request.checkedSize(std::max(whole(entry(image, "/Width"), 0), 0),
                               std::max(whole(entry(image, "/Height"), 0), 0));
    const bool isStencil = isTrue(entry(image, "/ImageMask"));
    bits = isStencil ? 1 : std::clamp(whole(entry(image, "/BitsPerComponent"), 8), 1, 16);
    std::tie(components, isPlain) = isStencil ? std::pair(1, false) : describeColours(entry(image, "/ColorSpace"));

    if (const std::vector<Object> space = itemsOf(entry(image, "/ColorSpace"));
        (request.keepColor || components == 4) && space.size() == 2 && nameOf(space[0]) == "/ICCBased" &&
        Object(space[1]).isStream())
        profile = dataOf(space[1], LONGEST_STREAM);

    const std::vector<Object> ranges = itemsOf(entry(image, "/Decode"));
    isInverted = !ranges.empty() && numberOr(ranges.front(), 0) == 1;
    for (size_t i = 0; i < ranges.size(); i++)
        isPlain = isPlain && numberOr(ranges[i], -1) == ((i % 2 == 0) == isInverted ? 1 : 0);

    const std::vector<Object> settings = itemsOf(entry(image, "/DecodeParms"));
    const Object last = settings.empty() ? Object::newNull() : settings.back();
    codec = codecOf(image);
    isPlain = isPlain && components > 0 && components != 2 && entry(last, "/ColorTransform").isNull();
    if (codec == "/CCITTFaxDecode")
    {
        faxCoding = whole(entry(last, "/K"), 0);
        faxWidth = request.checkedSize(std::max(whole(entry(last, "/Columns"), USUAL_FAX_WIDTH), 0), size.height).width;
        faxIsAligned = isTrue(entry(last, "/EncodedByteAlign"));
        isInverted = isInverted != isTrue(entry(last, "/BlackIs1"));
    }

    // PNG's predictors add a byte to each row.
    const uint64_t rowBytes = rowBytesOf(*this) + (numberOr(entry(last, "/Predictor"), 1) >= 10 ? 1 : 0);
    const uint64_t most = uint64_t{2} * MAX_COMPONENTS * size.width * size.height + (1 << 24);
    data = dataOf(image, most, codec.empty() && components > 0 ? rowBytes * size.height : UINT64_MAX);
}

bool EncodedImage::hasCodec() const
{
    // libtiff knows G4 only unaligned, and G3 only with the code that ends each line.
    if (codec == "/CCITTFaxDecode")
        return faxCoding < 0 ? !faxIsAligned : data.size() > 1 && data[0] == 0 && static_cast<uchar>(data[1]) < 0x20;
    return codec.empty() || codec == "/DCTDecode" || codec == "/JPXDecode";
}

StoredPage EncodedImage::decode(const ReadRequest& request) const
{
    constexpr size_t MANY_ZEROS = 256;
    StoredPage page;
    if (!hasCodec())
    {
        if (longestRunOfZeros(data) >= MANY_ZEROS)
            refuseAsDamaged(ZEROED);
    }
    else if (codec == "/DCTDecode")
        page = decodeJpegSamples(data, request);
    else if (codec == "/JPXDecode")
        page = decodeJpeg2000(Bytes::ofString(data), request);
    else if (codec == "/CCITTFaxDecode")
        page = decodeFax(data, {faxWidth, size.height}, faxCoding);
    else
        page.pixels = unpacked(*this);

    const bool isCmyk = components == 4 && codec != "/JPXDecode";
    if (!isPlain || page.pixels.size() != size || (page.pixels.channels() % 2 == 0) != isCmyk)
        page.pixels.release();
    if (!page.pixels.empty() && isInverted != isCmyk)
        bitwise_not(page.pixels, page.pixels);
    if (!page.pixels.empty() && isCmyk)
        page.pixels = bgrFromInvertedCmyk(page.pixels, profile);
    page.placement = {};
    page.profile = profile.empty() && codec == "/JPXDecode" ? page.profile : profile;
    return page;
}

int componentsOf(const Object& image)
{
    return describeColours(entry(image, "/ColorSpace")).first;
}

std::string codecOf(const Object& image)
{
    const std::vector<Object> filters = itemsOf(entry(image, "/Filter"));
    return filters.empty() || !isImageCodec(nameOf(filters.back())) ? "" : nameOf(filters.back());
}

} // namespace cv::nick::pdf
