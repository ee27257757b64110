// SPDX-License-Identifier: Apache-2.0
// One Tesseract engine, which serves one thread at a time.
#pragma once

#include <functional>

#include <tesseract/baseapi.h>

#include "ocr/lines.hpp"

namespace cv::nick {

class Engine
{
public:
    /// Throws for a missing language or a bad variable.
    Engine(const std::string& languages, const OCRParams& params);

    /// `goOn` gets the share that is done, and stops the reading by returning false; the lines are then incomplete.
    std::vector<ReadLine> read(const Page& page, tesseract::PageSegMode mode, int dpi,
                               const std::function<bool(double)>& goOn = {});

private:
    void setPage(const Page& page, tesseract::PageSegMode mode, int dpi);
    void checkLanguages(const std::string& languages, const OCRParams& params);
    void checkVariable(const std::string& name, const std::string& value) const;
    std::vector<ReadLine> collectLines();

    tesseract::TessBaseAPI api_;
    bool started_ = false;
    bool callerSetsInversion_ = false;
};

} // namespace cv::nick
