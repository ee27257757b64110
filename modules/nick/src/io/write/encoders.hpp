// SPDX-License-Identifier: Apache-2.0
// One encoder for each format. Images are 8-bit grey or BGR.
#pragma once

#include <memory>

#include "base/system/file.hpp"
#include "io/read/file_reader.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick {

/// A page of another file, which has been read or checked.
struct SourcePage
{
    Ptr<FileReader> reader;
    int index = 0;
    Mat image = {}; ///< as the reader gives it in colour; it may be empty
    Size2f dpi = {};
    bool dpiIsChosen = false; ///< by the user, and not stated by the file
    bool isLost = false;      ///< it is damaged, and `image` is a blank one
    /// For a PDF's page in a PDF: `image` takes the place of its picture, from which it was made by `warp`.
    bool replacesPicture = false;
    photo::Warp warp = {};
};

class Encoder
{
public:
    virtual ~Encoder() = default;
    virtual void addPage(const Mat& image, Size2f dpi, const PageText& text) = 0;
    /// False if this format can keep no more of the page than its pixels.
    virtual bool copyPage(const SourcePage& /*page*/, const PageText& /*text*/) { return false; }
    virtual void finish() {}

    std::vector<String> warnings;
};

/// What waits for the end of the document is kept in `spool`.
std::unique_ptr<Encoder> makePdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title,
                                        const WriterParams& params);
std::unique_ptr<Encoder> makeTiffEncoder(Storage& file);

void encodePng(Storage& file, const Mat& image, Size2f dpi);
std::string encodeJpeg(const Mat& image, int quality, Size2f dpi = {});

/// G4 without a file around it. The image holds only 0 and 255.
std::string encodeFax(const Mat& image);

} // namespace cv::nick
