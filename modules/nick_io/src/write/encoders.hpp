// SPDX-License-Identifier: Apache-2.0
// One encoder for each format. Images are 8-bit grey or BGR.
#pragma once

#include <memory>

#include "opencv2/nick/output.hpp"
#include "read/file_reader.hpp"
#include "support/system/file.hpp"

namespace cv::nick {

struct Picture
{
    Mat pixels;
    Size2f dpi = {};
    std::string profile = {}; ///< ICC, for as many channels as the pixels have
    Size2f paper = {};        ///< in inches, around a PDF's picture
};

constexpr const char* NO_TABLE = "no table was found, so the output is empty";

class Encoder
{
public:
    virtual ~Encoder() = default;
    virtual void addPage(const Picture& picture, const PageText& text) = 0;
    /// False if this format can keep no more of the page than its pixels.
    virtual bool copyPage(const Ptr<FileReader>& /*reader*/, const PageEdit& /*page*/) { return false; }
    virtual void finish() {}

    std::vector<String> warnings;
};

/// What waits for the end of the document is kept in `spool`.
std::unique_ptr<Encoder> makePdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title,
                                        const WriterParams& params);
std::unique_ptr<Encoder> makeTiffEncoder(Storage& file);
std::unique_ptr<Encoder> makeXlsxEncoder(Storage& file);

void encodePng(Storage& file, const Picture& picture);
std::string encodeJpeg(const Picture& picture, int quality);

/// G4 without a file around it. The image holds only 0 and 255.
std::string encodeFax(const Mat& image);

} // namespace cv::nick
