// SPDX-License-Identifier: Apache-2.0
// The library's own PageWriter, with what the batches need beyond the public interface.
#pragma once

#include <functional>

#include "base/atomic_file.hpp"
#include "io/write/encoders.hpp"

namespace cv::nick {

class CV_EXPORTS FileWriter final : public PageWriter
{
public:
    /// Without a `filename`, it writes to memory.
    static Ptr<FileWriter> open(const std::optional<std::string>& filename, int format, const String& source,
                                const WriterParams& params);

    FileWriter(const std::optional<std::string>& filename, int format, const String& source,
               const WriterParams& params);

    /// The file will be no more readable than this one.
    void restrictTo(const fs::path& input);

    void addPage(InputArray image, Size2f dpi, const OCRResult& text) override;
    void copyPage(const Ptr<PageReader>& reader, int index, const OCRResult& text) override;
    void copyPage(SourcePage page, const PageText& text);
    void close() override;
    std::vector<String> writingWarnings() const override;
    std::vector<uchar> encodedBytes() const override;

private:
    using EncoderMaker = std::function<std::unique_ptr<Encoder>(Storage&)>;

    EncoderMaker makerFor(const String& source) const;
    Encoder& encoder();
    void attempt(const char* function, const std::function<void()>& step);
    void end();

    std::string name_;
    bool isInMemory_, isComplete_ = false;
    int format_;
    WriterParams params_;
    EncoderMaker makeEncoder_;
    std::vector<fs::path> inputs_;
    std::vector<String> warnings_;
    MemoryStorage memory_;
    std::unique_ptr<AtomicFile> file_;
    std::unique_ptr<Encoder> encoder_;
};

} // namespace cv::nick
