// SPDX-License-Identifier: Apache-2.0
// libFuzzer's entry to the module's own parsers. check_fuzz.sh builds and runs it.
#include "read/headers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace cv::nick;
    const std::string content(data, data + size);
    const ReadRequest request{1e9, false};
    formatOf(Bytes::ofString(content));
    parseExif(content);
    for (const auto parse : {parseBmp, parsePnm, parseWebp, parseJpeg2000})
    {
        cv::Size admitted(1, 1);
        try
        {
            admitted = parse(Bytes::ofString(content), request).size;
        }
        catch (const std::runtime_error&)
        {
            // Harmless: a refusal is a right answer.
        }
        CV_Assert(!admitted.empty() && cv::Size2d(admitted).area() <= request.maxPixels);
    }
    return 0;
}
