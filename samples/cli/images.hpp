// SPDX-License-Identifier: Apache-2.0
// Image files. Failures are exceptions that name the cause.
#pragma once

#include <filesystem>

#include <opencv2/core.hpp>

namespace cli {

/// An image file, or "-" for standard input. A TIFF may have several pages.
class PageFile
{
public:
    explicit PageFile(const std::string& path);

    int pageCount() const { return pageCount_; }

    /// Upright, with transparency laid over white: 8 or 16 bits; grey, or BGR if there is colour to keep.
    cv::Mat page(int index, bool keepColour) const;

    /// The first page's resolution; empty if the file does not state it.
    cv::Size2f dpi() const;

private:
    bool startsWith(const char* signature) const { return bytes_.rfind(signature, 0) == 0; }

    std::string bytes_;
    std::shared_ptr<const std::string> tiffPath_; ///< OpenCV reads further pages only from a file
    int pageCount_ = 1;
};

/// The grey of a file that has one page.
cv::Mat readImage(const std::string& path);

/// Throws UsageError unless the extension names a format that can be written.
void checkImageFormat(const std::filesystem::path& path);

void writeImage(const std::filesystem::path& path, const cv::Mat& image);

} // namespace cli
