// SPDX-License-Identifier: Apache-2.0
// The library's PageWriter.
#pragma once

#include <functional>

#include "support/system/atomic_file.hpp"
#include "write/encoders.hpp"
#include "write/paper.hpp"

namespace cv::nick {

class FileWriter final : public PageWriter
{
public:
    /// Without a `filename`, it writes to memory.
    static Ptr<FileWriter> open(const std::optional<std::string>& filename, int format, const String& source,
                                const WriterParams& params);

    FileWriter(const std::optional<std::string>& filename, int format, const String& source,
               const WriterParams& params);

    void addPage(InputArray image, Size2f dpi, const OCRResult& text) override;
    void copyPage(const Ptr<PageReader>& reader, int index, const OCRResult& text) override;
    void editPage(const PageEdit& page) override;
    void restrictTo(const String& filename) override;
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
    Papers papers_;
    MemoryStorage memory_;
    std::unique_ptr<AtomicFile> file_;
    std::unique_ptr<Encoder> encoder_;
};

} // namespace cv::nick
