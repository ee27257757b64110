// SPDX-License-Identifier: Apache-2.0
// The command line.
#pragma once

#include <string>
#include <vector>

#include <opencv2/nick.hpp>

namespace cli {

enum class Command
{
    NONE, ///< help or the version was asked for, and has been printed
    THRESHOLD,
    BINARIZE,
    COMPARE,
    OCR,
    DEVICES
};

/// All that decides what becomes of one page. A new field must also be sent to the workers, in pages/protocol.hpp.
struct PageSettings
{
    Command command = Command::NONE;
    std::string device = "auto";
    double maxPixels = 1e9;
    cv::Size2f dpi;
    int window = 51;
    double k = -0.15;
    double strokeWidth = 0;
    int polarity = cv::nick::POLARITY_AUTO;
    double moreInk = 0;
    std::string languages = "eng";
    cv::nick::OCRParams ocr;
    int pdfInBlackAndWhite = 0;
    bool wantsPdf = false;
};

struct Options
{
    PageSettings page;
    std::vector<std::string> inputs; ///< for compare, the result and the truth
    std::string output;
    std::vector<std::string> formats;
    std::string report;
    int jobs = 0;
    int shard = 0;
    int shards = 1;
    double timeLimit = 0;
    bool resume = false;
    bool quiet = false;
    bool benchmark = false;
};

/// Throws UsageError.
Options parseOptions(int argc, char** argv);

} // namespace cli
