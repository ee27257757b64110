// SPDX-License-Identifier: Apache-2.0
// What a batch is asked to do.
#pragma once

#include <string>
#include <vector>

#include "batch/page_ranges.hpp"
#include "opencv2/nick.hpp"

namespace cv::nick::batch {

/// Unless the user sets another limit.
constexpr double MAX_PIXELS = 1e9, MAX_PIXELS_FOR_OCR = 5e8;

enum class Command
{
    THRESHOLD,
    BINARIZE,
    OCR,
    STRAIGHTEN,
    FINGERPRINT
};

/// What straighten writes.
enum Picture
{
    PICTURE_COLOUR,
    PICTURE_GREY,
    PICTURE_BW,
    PICTURE_ORIGINAL
};

enum OcrEngine
{
    ENGINE_TESSERACT,
    ENGINE_NEURAL,
    ENGINE_BEST,
    ENGINE_AUTO
};

/** All that decides what becomes of one page. A new field must also be sent to the workers, in protocol.hpp, and if it
changes the result it belongs in the records, in records.cpp. */
struct PageSettings
{
    Command command = Command::THRESHOLD;
    std::string device = "auto";
    double maxPixels = 0; ///< 0 for the command's own limit
    std::string password;
    bool salvage = false;
    Size2f dpi;
    int method = METHOD_NICK;
    int window = 51;
    double k = -0.15;
    double strokeWidth = 0;
    int polarity = POLARITY_AUTO;
    double moreInk = 0;
    bool straightens = false, splits = false; ///< before the command's own work
    std::vector<float> corners;               ///< x and y of each, or none
    int picture = PICTURE_COLOUR;
    Size2f paper;            ///< in inches, or empty
    bool paperTurns = false; ///< for a page that is wider than high
    std::string languages = "eng";
    int engine = ENGINE_AUTO;
    std::string models;
    OCRParams ocr;
    WriterParams writing;
    bool wantsPdf = false, wantsText = false; ///< among the formats
};

struct Settings
{
    PageSettings page;
    std::vector<std::string> inputs;
    std::string output; ///< empty for standard output
    std::vector<std::string> formats;
    std::string report;
    PageRanges pages;
    int jobs = 0;
    int shard = 0;
    int shards = 1;
    double timeLimit = 0;
    bool resume = false;
    bool join = false;
};

} // namespace cv::nick::batch
