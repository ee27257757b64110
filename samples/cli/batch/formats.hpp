// SPDX-License-Identifier: Apache-2.0
// The words of --format.
#pragma once

#include <string>
#include <vector>

#include "options.hpp"
#include "system/files.hpp"

namespace cli {

struct Format
{
    std::string name;
    std::string extension;
    int code;

    bool isText() const { return code >= cv::nick::FORMAT_TEXT && code <= cv::nick::FORMAT_JSON; }
    bool holdsPages() const { return isText() || code == cv::nick::FORMAT_PDF || code == cv::nick::FORMAT_TIFF; }
};

/// The first is the default.
std::vector<Format> formatsFor(bool ocr);

/// From --format, or else from `file`, which is OUT if that is a file and otherwise empty. Throws UsageError.
std::vector<Format> chooseFormats(const Options& options, const fs::path& file);

} // namespace cli
