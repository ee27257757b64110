// SPDX-License-Identifier: Apache-2.0
#include "images.hpp"

#include <climits>

#ifdef NICK_HAVE_LEPTONICA
#include <allheaders.h>
#endif
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "files.hpp"
#include "options.hpp"

namespace cli {
namespace {

constexpr const char* JPEG_SIGNATURE = "\xff\xd8\xff";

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

PageFile::PageFile(const std::string& path) : bytes_(readFile(path))
{
    if (bytes_.empty() || bytes_.size() > INT_MAX)
        throw std::runtime_error(bytes_.empty() ? "the file is empty" : "the file is larger than 2 GiB");
    if (startsWith(JPEG_SIGNATURE) && isTruncatedJpeg(bytes_))
        throw std::runtime_error("the JPEG file is truncated");
    if (!startsWith("II") && !startsWith("MM"))
        return;
    if (std::filesystem::is_regular_file(path))
        tiffPath_ = std::make_shared<const std::string>(path);
    else
    {
        tiffPath_.reset(new std::string(cv::tempfile(".tif")), [](const std::string* copy) {
            std::remove(copy->c_str());
            delete copy;
        });
        writeFile(*tiffPath_, bytes_);
    }
    pageCount_ = std::max(static_cast<int>(cv::imcount(*tiffPath_, cv::IMREAD_UNCHANGED)), 1);
}

cv::Size2f PageFile::dpi() const
{
    int across = 0, down = 0;
#ifdef NICK_HAVE_LEPTONICA
    setMsgSeverity(L_SEVERITY_NONE);
    const auto read = tiffPath_                    ? getTiffResolution
                      : startsWith(JPEG_SIGNATURE) ? fgetJpegResolution
                      : startsWith("\x89PNG")      ? fgetPngResolution
                                                   : nullptr;
    if (std::FILE* file = read == nullptr
                              ? nullptr
                              : fopenReadFromMemory(reinterpret_cast<const uchar*>(bytes_.data()), bytes_.size()))
    {
        read(file, &across, &down);
        std::fclose(file);
    }
#endif
    // Some writers put 1 where they know nothing.
    const bool stated = std::min(across, down) >= 10 && std::max(across, down) <= 100000;
    return stated ? cv::Size2f(cv::Size(across, down)) : cv::Size2f();
}

cv::Mat PageFile::page(int index, bool keepColour) const
{
    // Only IMREAD_UNCHANGED keeps transparency, and only the others apply a JPEG's orientation.
    const int jpegFlags = keepColour ? cv::IMREAD_ANYCOLOR : cv::IMREAD_GRAYSCALE;
    cv::Mat image;
    if (std::vector<cv::Mat> pages; tiffPath_ && cv::imreadmulti(*tiffPath_, pages, index, 1, cv::IMREAD_UNCHANGED))
        image = pages.front();
    else if (index == 0)
        image = cv::imdecode(
            cv::_InputArray(reinterpret_cast<const uchar*>(bytes_.data()), static_cast<int>(bytes_.size())),
            startsWith(JPEG_SIGNATURE) ? jpegFlags : cv::IMREAD_UNCHANGED);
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

cv::Mat readImage(const std::string& path)
{
    const PageFile file(path);
    if (file.pageCount() > 1)
        throw std::runtime_error(
            cv::format("it has %d pages, and this command takes one; split it first", file.pageCount()));
    return file.page(0, false);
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
