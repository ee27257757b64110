// SPDX-License-Identifier: Apache-2.0
// One decoder for each format. Each asks the request to check the size before it allocates.
//
// The formats that scans come in go straight to their libraries. OpenCV's decoders for them drop the resolution, fill a
// truncated JPEG with grey, print in place of giving a cause, and on Debian take longer to load than a page to decode.
#pragma once

#include <memory>

#include "read/bytes.hpp"
#include "read/stored_page.hpp"
#include "results/page_text.hpp"

namespace cv::nick {

/// A file that has been opened. Its functions may run on several threads at once.
class Document
{
public:
    virtual ~Document() = default;

    virtual int pageCount() const = 0;
    virtual StoredPage decode(int index, const ReadRequest& request) const = 0;

    /// Refuses a damaged page as decode() does, but may spare the pixels.
    virtual StoredPage check(int index, const ReadRequest& request) const { return decode(index, request); }
    /// A white page of the size that this one states. It is empty if the format cannot tell.
    virtual StoredPage blank(int /*index*/, const ReadRequest& /*request*/) const { return StoredPage(); }
    /// As PageReader::pageHasText().
    virtual bool hasText(int /*index*/, const ReadRequest& /*request*/) const { return false; }
    /// False for a page that is mainly typed.
    virtual bool isScan(int /*index*/) const { return true; }
    virtual PageEvidence examine(int /*index*/, const TextRequest& request) const
    {
        PageEvidence nothing;
        nothing.needsLayer = request.wantsLayer;
        return nothing;
    }

    std::string warning; ///< what is off in the file as a whole
    std::string damage;  ///< why pages may be missing, though those that are counted can be tried
};

StoredPage decodeGif(const Bytes& file, const ReadRequest& request);
StoredPage decodeJpeg(const Bytes& file, const ReadRequest& request);
StoredPage decodeJpeg2000(const Bytes& file, const ReadRequest& request);
StoredPage decodePng(const Bytes& file, const ReadRequest& request);

/// These go through OpenCV's imgcodecs.
StoredPage decodeBmp(const Bytes& file, const ReadRequest& request);
StoredPage decodePnm(const Bytes& file, const ReadRequest& request);
StoredPage decodeWebp(const Bytes& file, const ReadRequest& request);

std::unique_ptr<Document> openHeif(const Bytes& file);
std::unique_ptr<Document> openPdf(const Bytes& file, const std::string& password);
std::unique_ptr<Document> openTiff(const Bytes& file);

/// Decodes a fax that has no file around it, with the coding that a PDF calls K. Runs of white become 255.
StoredPage decodeFax(const std::string& data, Size size, int k);

} // namespace cv::nick
