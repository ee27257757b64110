// SPDX-License-Identifier: Apache-2.0
// The words of --format.
#pragma once

#include <string>
#include <vector>

#include "batch/settings.hpp"
#include "support/system/file.hpp"

namespace cv::nick::batch {

struct Format
{
    std::string name;
    std::string extension;
    int code;

    /// Whether it holds what was read, and no picture.
    bool isText() const { return (code >= FORMAT_TEXT && code <= FORMAT_JSON) || code >= FORMAT_MARKDOWN; }
    bool holdsPages() const { return isText() || code == FORMAT_PDF || code == FORMAT_TIFF; }
};

/// The first is the default.
std::vector<Format> formatsFor(bool ocr);

/// From --format, or else from `file`, which is OUT if that is a file and otherwise empty. Throws UsageError.
std::vector<Format> chooseFormats(const Settings& settings, const fs::path& file);

} // namespace cv::nick::batch
