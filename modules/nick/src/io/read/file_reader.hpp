// SPDX-License-Identifier: Apache-2.0
// The library's own PageReader, with what its writers and the batches need beyond the public interface.
#pragma once

#include <map>
#include <mutex>

#include "io/read/decoders.hpp"
#include "opencv2/nick/input.hpp"

namespace cv::nick {

class CV_EXPORTS FileReader final : public PageReader
{
public:
    struct Options
    {
        ReadRequest limits;
        std::string password;
        bool salvage = false; ///< opens a document of which pages may be missing; damage() then says why
    };

    static Ptr<FileReader> open(const std::string& filename, const Options& options);

    /// Errors begin with `name`.
    FileReader(std::string name, const Bytes& bytes, Options options);

    int pageCount() const override { return document_->pageCount(); }
    Size2f read(OutputArray page, int index, bool keepColor) const override;
    bool pageHasText(int index) const override;
    std::vector<String> readingWarnings() const override;
    OCRResult withTypedText(int index, const OCRResult& recognized) const override;

    bool pageIsScan(int index) const;
    PageEvidence examine(int index, const TextRequest& request) const;
    /// For a result that the caller has read from this page. `picture` is that page, if it is at hand.
    PageText sortText(int index, const OCRResult& recognized, TextRequest request, const Mat& picture = {}) const;

    /// As read(), but it adds what is off in the page to `warnings`, and keeps nothing.
    Size2f read(OutputArray page, int index, bool keepColor, std::vector<String>& warnings,
                Part part = Part::ALL) const;
    /// As that, for a caller who needs no pixels.
    void check(int index, std::vector<String>& warnings) const;
    /// Keeps them for readingWarnings().
    void remember(int index, const std::vector<String>& warnings) const;
    /// A white page to stand for one that cannot be read. It is empty if the file does not tell the size.
    Size2f readBlank(Mat& page, int index) const;

    /// Empty for a file in memory.
    const std::string& filename() const { return filename_; }
    const std::string& format() const { return format_; }
    const Bytes& bytes() const { return bytes_; }
    const Options& options() const { return options_; }
    const std::string& damage() const { return document_->damage; }

private:
    template <class Work>
    auto aboutPage(const char* function, int index, const Work& work) const;
    void note(int index, const StoredPage& page, std::vector<String>& warnings) const;

    std::string name_, filename_, format_;
    Bytes bytes_;
    Options options_;
    std::unique_ptr<Document> document_;
    mutable std::mutex mutex_;
    mutable std::map<int, std::vector<String>> pageWarnings_;
};

} // namespace cv::nick
