// SPDX-License-Identifier: Apache-2.0
#include "pdf/transparency.hpp"

#include "codecs/failure.hpp"
#include "pdf/images.hpp"
#include "pdf/source.hpp"
#include "read/decoders.hpp"
#include "read/jpeg.hpp"

namespace cv::nick::pdf {
namespace {

int channelsOfJpeg2000(const std::string& data)
{
    constexpr size_t COUNT_OFFSET = 41;
    const size_t header = data.find("\xff\x4f\xff\x51");
    return header != std::string::npos && header + COUNT_OFFSET < data.size() ? data[header + COUNT_OFFSET] : 0;
}

/// In 8 bits, and in the order in which they are stored.
std::vector<Mat> planesOf(const Object& image)
{
    const ReadRequest request{ReadRequest().maxPixels, true};
    const bool isJpeg = codecOf(image) == "/DCTDecode";
    const std::string data = dataOf(image, UINT64_MAX);
    Mat pixels = (isJpeg ? decodeJpegSamples(data, request) : decodeJpeg2000(Bytes::ofString(data), request)).pixels;
    pixels.convertTo(pixels, CV_8U, pixels.depth() == CV_16U ? 1 / 257.0 : 1);
    std::vector<Mat> planes;
    split(pixels, planes);
    if (planes.size() == 3 || (planes.size() == 4 && !isJpeg))
        std::swap(planes[0], planes[2]);
    return planes;
}

void store(Object image, const Mat& samples)
{
    image.replaceStreamData(std::string(samples.ptr<char>(), samples.total() * samples.elemSize()), Object::newNull(),
                            Object::newNull());
    for (const auto& [key, value] :
         {std::pair("/Width", samples.cols), {"/Height", samples.rows}, {"/BitsPerComponent", 8}})
        image.getDict().replaceKey(key, Object::newInteger(value));
    if (componentsOf(image) != samples.channels())
        image.getDict().replaceKey("/ColorSpace",
                                   Object::newName(samples.channels() == 1 ? "/DeviceGray" : "/DeviceRGB"));
}

void setSoftMask(Object image, const Mat& alpha)
{
    Object mask = image.getOwningQPDF()->newStream();
    mask.replaceDict(Object::parse("<< /Type /XObject /Subtype /Image >>"));
    store(mask, alpha);
    image.getDict().replaceKey("/SMask", mask);
}

void separateColourKey(Object image)
{
    const std::vector<Object> ranges = itemsOf(entry(image, "/Mask"));
    const std::vector<Mat> planes = planesOf(image);
    if (ranges.size() > 2 * planes.size())
        refuse("one of its pictures has a kind of colour key that is not supported");
    Mat1b alpha(planes.front().size(), 0);
    const double gain = numberOr(entry(image, "/BitsPerComponent"), 8) == 16 ? 1 / 257.0 : 1;
    for (size_t i = 0; 2 * i + 1 < ranges.size(); i++)
        alpha |= (planes[i] < gain * numberOr(ranges[2 * i], 0)) | (planes[i] > gain * numberOr(ranges[2 * i + 1], 0));
    // A soft mask overrules the key.
    if (entry(image, "/SMask").isNull() && ranges.size() > 1)
        setSoftMask(image, alpha);
    image.getDict().removeKey("/Mask");
}

} // namespace

void unpackJpeg2000(Object image)
{
    constexpr double PREMULTIPLIED = 2;
    std::vector<Mat> planes = planesOf(image);
    if (planes.size() % 2 == 0)
    {
        const double use = numberOr(entry(image, "/SMaskInData"), 0);
        const Mat alpha = planes.back();
        planes.pop_back();
        for (size_t i = 0; use == PREMULTIPLIED && i < planes.size(); i++)
            divide(planes[i], alpha, planes[i], 255);
        if (use != 0)
            setSoftMask(image, alpha);
    }
    Mat samples;
    merge(planes, samples);
    store(image, samples);
    image.getDict().removeKey("/SMaskInData");
}

void separateTransparency(Object image)
{
    const std::string codec = codecOf(image);
    if (isAmong(codec, {"/DCTDecode", "/JPXDecode"}) && entry(image, "/Mask").isArray())
        separateColourKey(image);
    const int channels = codec == "/JPXDecode" ? channelsOfJpeg2000(dataOf(image, UINT64_MAX)) : 0;
    if (channels == 2 || (channels == 4 && componentsOf(image) != 4))
        unpackJpeg2000(image);
}

} // namespace cv::nick::pdf
