// SPDX-License-Identifier: Apache-2.0
#include "images.hpp"

#include <climits>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "files.hpp"
#include "options.hpp"

namespace cli {
namespace {

cv::Mat overWhite(const cv::Mat& bgra)
{
    const double white = bgra.depth() == CV_16U ? 65535 : 255;
    cv::Mat colour, alpha;
    cv::cvtColor(bgra, colour, cv::COLOR_BGRA2BGR);
    cv::extractChannel(bgra, alpha, 3);
    cv::cvtColor(alpha, alpha, cv::COLOR_GRAY2BGR);
    cv::multiply(cv::Scalar::all(white) - colour, alpha, colour, 1 / white);
    return cv::Scalar::all(white) - colour;
}

/// OpenCV decodes what there is of a JPEG, and fills the rest with grey.
bool isTruncatedJpeg(const std::string& bytes)
{
    // A thumbnail in the header has an end marker of its own, so the search starts behind the header's segments.
    const auto byte = [&](size_t at) { return static_cast<size_t>(static_cast<uchar>(bytes[at])); };
    size_t at = 2;
    while (at + 4 <= bytes.size() && byte(at) == 0xff && byte(at + 1) != 0xda && byte(at + 1) != 0xff)
        at += 2 + 256 * byte(at + 2) + byte(at + 3);
    return bytes.find("\xff\xd9", at) == std::string::npos;
}

} // namespace

cv::Mat readImage(const std::string& path, bool keepColour)
{
    std::string bytes = readFile(path);
    if (bytes.empty() || bytes.size() > INT_MAX)
        throw std::runtime_error(bytes.empty() ? "the file is empty" : "the file is larger than 2 GiB");
    const bool isJpeg = bytes.rfind("\xff\xd8\xff", 0) == 0;
    if (isJpeg && isTruncatedJpeg(bytes))
        throw std::runtime_error("the JPEG file is truncated");

    // Only IMREAD_UNCHANGED keeps transparency, and only the others apply a JPEG's orientation.
    const int jpegFlags = keepColour ? cv::IMREAD_ANYCOLOR : cv::IMREAD_GRAYSCALE;
    const cv::Mat encoded(1, static_cast<int>(bytes.size()), CV_8UC1, bytes.data());
    cv::Mat image = cv::imdecode(encoded, isJpeg ? jpegFlags : cv::IMREAD_UNCHANGED);
    if (image.empty())
        throw std::runtime_error("it is damaged, or not in an image format that OpenCV reads");
    if (image.depth() != CV_8U && image.depth() != CV_16U)
        cv::normalize(image, image, 65535, 0, cv::NORM_INF, CV_16U);
    if (image.channels() == 4)
        image = overWhite(image);
    if (image.channels() == 3 && !keepColour)
        cv::cvtColor(image, image, cv::COLOR_BGR2GRAY);
    return image;
}

void checkImageFormat(const std::filesystem::path& path)
{
    if (!cv::haveImageWriter(path.string()))
        throw UsageError("cannot write images as '" + path.extension().string() + "'; try .png or .tif");
}

void writeImage(const std::filesystem::path& path, const cv::Mat& image)
{
    std::vector<uchar> encoded;
    if (!cv::imencode(path.extension().string(), image, encoded,
                      {cv::IMWRITE_PNG_BILEVEL, static_cast<int>(image.channels() == 1)}))
        throw std::runtime_error("cannot encode " + path.string());
    writeFile(path, std::string(encoded.begin(), encoded.end()));
}

} // namespace cli
