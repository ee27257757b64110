// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <string>

#include "results/reflow.hpp"

namespace cv::nick {

/// The parts of a file in one of the text formats, to be written in this order.
class TextDocument
{
public:
    TextDocument(int format, std::string source) : format_(format), source_(std::move(source)) {}

    std::string head() const;
    std::string nextPage(const OCRResult& page);
    std::string foot();
    /// Whether it is a format for tables, and has got none.
    bool lacksTables() const;

private:
    std::string written(const std::vector<Passage>& passages);

    int format_;
    std::string source_;
    size_t pages_ = 0;
    Reflow reflow_;
    bool hasPassages_ = false;
};

} // namespace cv::nick
