// SPDX-License-Identifier: Apache-2.0
// The words of --format.
#pragma once

#include <string>
#include <vector>

#include <opencv2/nick/output.hpp>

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
inline std::vector<Format> formatsFor(bool ocr)
{
    using namespace cv::nick;
    if (ocr)
        return {{"txt", ".txt", FORMAT_TEXT},  {"tsv", ".tsv", FORMAT_TSV},    {"hocr", ".hocr", FORMAT_HOCR},
                {"alto", ".xml", FORMAT_ALTO}, {"json", ".json", FORMAT_JSON}, {"pdf", ".pdf", FORMAT_PDF}};
    return {{"png", ".png", FORMAT_PNG},
            {"tif", ".tif", FORMAT_TIFF},
            {"tiff", ".tiff", FORMAT_TIFF},
            {"pbm", ".pbm", FORMAT_PBM},
            {"pdf", ".pdf", FORMAT_PDF}};
}

} // namespace cli
