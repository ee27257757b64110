// SPDX-License-Identifier: Apache-2.0
// The library's PageReader, with what its writers need beyond the public interface.
#pragma once

#include <map>
#include <mutex>

#include "opencv2/nick/input.hpp"
#include "read/decoders.hpp"

namespace cv::nick {

class FileReader final : public PageReader
{
public:
    /// Errors begin with `name`. `filename` is empty for a file in memory.
    FileReader(std::string name, std::string filename, const Bytes& bytes, const ReaderParams& params);

    int pageCount() const override { return document_->pageCount(); }
    Size2f read(OutputArray page, int index, bool keepColor) const override;
    bool pageHasText(int index) const override;
    std::vector<String> readingWarnings() const override;
    OCRResult withTypedText(int index, const OCRResult& recognized) const override;
    String formatName() const override { return format_; }
    String damage() const override { return document_->damage; }
    bool pageIsScan(int index) const override;
    Size2f readPart(OutputArray page, int index, int part, bool keepColor, PageNotes& notes) const override;
    PageText sortText(int index, const OCRResult& recognized, const TextRequest& request,
                      const Mat& picture) const override;

    /// As read(), for any part.
    Size2f readAndRemember(OutputArray page, int index, int part, bool keepColor, PageNotes& notes) const;

    const std::string& filename() const { return filename_; }
    const Bytes& bytes() const { return bytes_; }
    const std::string& password() const { return password_; }

private:
    template <class Work>
    auto aboutPage(const char* function, int index, const Work& work) const;

    std::string name_, filename_, format_;
    Bytes bytes_;
    std::string password_;
    ReadRequest limits_;
    std::unique_ptr<Document> document_;
    mutable std::mutex mutex_;
    mutable std::map<int, std::vector<String>> pageWarnings_;
};

} // namespace cv::nick
