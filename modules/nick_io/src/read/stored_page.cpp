// SPDX-License-Identifier: Apache-2.0
#include "read/stored_page.hpp"

#include <array>
#include <climits>
#include <cmath>
#include <limits>

#include <opencv2/imgproc.hpp>
#ifdef NICK_HAVE_PDF
#include <lcms2.h>
#endif

#include "codecs/failure.hpp"
#include "support/images/checks.hpp"

namespace cv::nick {
namespace {

/// Floats and wide or signed integers have no agreed white: it is taken as 1, 255, 65535, or else a power of two.
Mat toSixteenBits(const Mat& pixels)
{
    Mat values;
    pixels.convertTo(values, CV_32F);
    patchNaNs(values);
    double white = 0;
    minMaxIdx(values.reshape(1), nullptr, &white, nullptr, nullptr, values.reshape(1) < FLT_MAX);
    white = white <= 1 ? 1 : white <= 255 ? 255 : white <= 65535 ? 65535 : std::exp2(std::ceil(std::log2(white)));
    values = min(values, Scalar::all(white));
    values.convertTo(values, CV_16U, 65535 / white);
    return values;
}

template <class Sample>
Mat laidOver(const Mat& pixels, bool premultiplied, bool isWhite)
{
    constexpr unsigned WHITE = std::numeric_limits<Sample>::max();
    const int colours = pixels.channels() - 1;
    Mat opaque(pixels.size(), CV_MAKETYPE(pixels.depth(), colours));
    for (int y = 0; y < pixels.rows; y++)
    {
        const auto* in = pixels.ptr<Sample>(y);
        auto* out = opaque.ptr<Sample>(y);
        for (int x = 0; x < pixels.cols; x++, in += colours + 1)
        {
            const unsigned alpha = in[colours];
            for (int c = 0; c < colours; c++)
                *out++ = saturate_cast<Sample>((premultiplied ? in[c] : (in[c] * alpha + WHITE / 2) / WHITE) +
                                               (isWhite ? WHITE - alpha : 0));
        }
    }
    return opaque;
}

/// Over white, unless that would leave nothing of white letters on a clear ground.
Mat withoutAlpha(const Mat& pixels, bool premultiplied)
{
    // As shares of the range: the darkest sample of a page that looks blank, and the most that letters cover.
    constexpr double BLANK = 0.9, SPARSE = 0.5;
    const auto over = pixels.depth() == CV_8U ? laidOver<uchar> : laidOver<ushort>;
    const double white = pixels.depth() == CV_8U ? UCHAR_MAX : USHRT_MAX;
    Mat opaque = over(pixels, premultiplied, true);
    double darkest = 0;
    minMaxIdx(opaque.reshape(1), &darkest);
    const double cover = darkest > BLANK * white ? mean(pixels)[pixels.channels() - 1] / white : 0;
    return cover > 0 && cover < SPARSE ? over(pixels, premultiplied, false) : opaque;
}

/// Whether the values differ only in their bits from `shift` up, as those of a widened 8-bit picture do.
bool hasOnlyEightBits(const Mat1w& samples, int shift)
{
    std::array<int, 256> valueOf{};
    valueOf.fill(-1);
    for (int y = 0; y < samples.rows; y++)
    {
        for (const ushort *value = samples[y], *end = value + samples.cols; value != end; value++)
        {
            int& known = valueOf[*value >> shift];
            if (known >= 0 && known != *value)
                return false;
            known = *value;
        }
    }
    return true;
}

template <class Sample>
bool hasColour(const Mat_<Vec<Sample, 3>>& pixels)
{
    return std::any_of(pixels.begin(), pixels.end(),
                       [](const auto& bgr) { return bgr[0] != bgr[1] || bgr[0] != bgr[2]; });
}

void orient(Mat& pixels, int orientation)
{
    if (orientation >= 5)
        pixels = pixels.t();
    // What remains is nothing, or flip()'s code for a mirror, a half turn, or top to bottom.
    static constexpr std::array FLIPS{1, -1, 0};
    if (const int rest = (orientation - 1) % 4; rest > 0)
        flip(pixels, pixels, FLIPS.at(rest - 1));
}

} // namespace

Size ReadRequest::checkedSize(uint64_t width, uint64_t height) const
{
    const std::string size = std::to_string(width) + "x" + std::to_string(height);
    if (static_cast<double>(width) * static_cast<double>(height) > maxPixels)
        refuse("the page has " + size + " pixels, more than the limit of " + numberText(maxPixels));
    if (maxSide < INT_MAX && std::max(width, height) > static_cast<uint64_t>(maxSide))
        refuse("the page has " + size + " pixels, but a side may have at most " + std::to_string(maxSide));
    // A row's bytes must fit an int, also with four channels of 32 bits.
    if (std::min(width, height) == 0 || std::max(width, height) > INT_MAX / 16)
        refuseAsDamaged("its size is " + size);
    return {static_cast<int>(width), static_cast<int>(height)};
}

Size2d dpiFromAspect(double across, double down)
{
    const double least = std::min(across, down), most = std::max(across, down);
    if (least <= 0 || least == most)
        return {};
    return Size2d(across, down) * (least >= 50 && most <= 1200 ? 1 : 300 / most);
}

Size2d dpiFromMetres(double across, double down)
{
    constexpr double INCH = 0.0254;
    const auto convert = [&](double dots) {
        const double dpi = dots * INCH;
        return std::abs(dpi - std::round(dpi)) < INCH ? std::round(dpi) : dpi;
    };
    return {convert(across), convert(down)};
}

Mat bgrFromInvertedCmyk(const Mat& inks, [[maybe_unused]] const std::string& profile)
{
#ifdef NICK_HAVE_PDF
    using Profile = std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)>;
    const Profile own(cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())),
                      cmsCloseProfile),
        srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const bool isDeep = inks.depth() == CV_16U;
    if (cmsHTRANSFORM transform =
            !own ? nullptr
                 : cmsCreateTransform(own.get(), isDeep ? TYPE_CMYK_16_REV : TYPE_CMYK_8_REV, srgb.get(),
                                      isDeep ? TYPE_BGR_16 : TYPE_BGR_8, INTENT_PERCEPTUAL, 0))
    {
        const std::unique_ptr<void, void (*)(cmsHTRANSFORM)> owned(transform, cmsDeleteTransform);
        Mat bgr(inks.size(), CV_MAKETYPE(inks.depth(), 3));
        for (int y = 0; y < inks.rows; y++)
            cmsDoTransform(transform, inks.ptr(y), bgr.ptr(y), inks.cols);
        return bgr;
    }
#endif

    std::vector<Mat> planes;
    split(inks, planes);
    for (int c = 0; c < 3; c++)
        multiply(planes[c], planes[3], planes[c], inks.depth() == CV_8U ? 1 / 255.0 : 1 / 65535.0);
    Mat bgr;
    merge(std::vector{planes[2], planes[1], planes[0]}, bgr);
    return bgr;
}

void fitDepth(Mat& pixels)
{
    const int brightest = static_cast<int>(norm(pixels, NORM_INF));
    int bits = 8;
    while (brightest >> bits != 0)
        bits += 2;
    const double step = 1 << (bits - 8);
    if (hasOnlyEightBits(pixels.reshape(1), bits - 8))
        pixels.convertTo(pixels, CV_8U, 1 / step, (1 - step) / 2 / step); // the offset makes it round down
    else if (bits < 16)
        pixels.convertTo(pixels, CV_16U, 1 << (16 - bits));
}

Size2f normalizePage(StoredPage& page, bool keepColor)
{
    Mat& pixels = page.pixels;
    if (pixels.depth() != CV_8U && pixels.depth() != CV_16U)
        pixels = toSixteenBits(pixels);
    if (pixels.depth() == CV_16U)
        fitDepth(pixels);
    if (pixels.channels() % 2 == 0)
        pixels = withoutAlpha(pixels, page.premultiplied);
    if (pixels.channels() == 3 &&
        !(keepColor && (pixels.depth() == CV_8U ? hasColour<uchar>(pixels) : hasColour<ushort>(pixels))))
        cvtColor(pixels, pixels, COLOR_BGR2GRAY);

    auto [dpi, orientation] = page.placement;
    orientation = orientation >= 1 && orientation <= 8 ? orientation : 1;
    orient(pixels, orientation);
    if (orientation >= 5)
        std::swap(dpi.width, dpi.height);
    // Some writers put 1 where they know nothing.
    const auto plausible = [](double value) { return value >= 10 && value <= 100000; };
    return plausible(dpi.width) && plausible(dpi.height) ? Size2f(dpi) : Size2f();
}

} // namespace cv::nick
