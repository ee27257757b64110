// SPDX-License-Identifier: Apache-2.0
// The command line.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include <opencv2/nick.hpp>

namespace cli {

enum ExitStatus
{
    ALL_DONE = 0,
    INPUT_FAILED = 1,
    WRONG_USAGE = 2
};

class UsageError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

enum class Command
{
    NONE, ///< help or the version was asked for, and has been printed
    THRESHOLD,
    BINARIZE,
    COMPARE,
    OCR,
    DEVICES
};

struct Options
{
    Command command = Command::NONE;
    std::string input;
    std::string truth;
    std::string output;
    std::string device = "auto";
    int window = 51;
    double k = -0.15;
    double strokeWidth = 0;
    int polarity = cv::nick::POLARITY_AUTO;
    double moreInk = 0;
    std::string languages = "eng";
    cv::nick::OCRParams ocr;
    std::vector<std::string> formats;
    cv::Size2f dpi;
    int pdfInBlackAndWhite = 0;
    int jobs = 0;
    bool benchmark = false;
};

/// The TextFormat of each word of --format; that of "pdf" means nothing.
const std::map<std::string, int>& outputFormats();

/// Throws UsageError.
Options parseOptions(int argc, char** argv);

} // namespace cli
