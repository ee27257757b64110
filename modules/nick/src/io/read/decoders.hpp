// SPDX-License-Identifier: Apache-2.0
// One decoder for each format. Each asks the request to admit the size before it allocates.
//
// The formats that scans come in go straight to their libraries. OpenCV's decoders for them drop the resolution, fill a
// truncated JPEG with grey, print in place of giving a cause, and on Debian take longer to load than a page to decode.
#pragma once

#include <functional>
#include <string>

#include "io/read/stored_page.hpp"

namespace cv::nick {

struct Document
{
    int pageCount;
    std::function<StoredPage(int index, const ReadRequest&)> decode; ///< may run on several threads at once
};

StoredPage decodeGif(const std::string& filename, const ReadRequest& request);
StoredPage decodeJpeg(const std::string& filename, const ReadRequest& request);
StoredPage decodeJpeg2000(const std::string& filename, const ReadRequest& request);
StoredPage decodePng(const std::string& filename, const ReadRequest& request);
Document openTiff(const std::string& filename);

} // namespace cv::nick
