// SPDX-License-Identifier: Apache-2.0
// Image files. Failures are exceptions that name the cause.
#pragma once

#include <filesystem>

#include <opencv2/core.hpp>

namespace cli {

/// The first page of a file, upright, with transparency laid over white: 8 or 16 bits, grey or BGR.
cv::Mat readImage(const std::string& path, bool keepColour = false);

/// Throws UsageError unless the extension names a format that can be written.
void checkImageFormat(const std::filesystem::path& path);

void writeImage(const std::filesystem::path& path, const cv::Mat& image);

} // namespace cli
