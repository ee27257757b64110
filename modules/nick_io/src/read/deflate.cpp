// SPDX-License-Identifier: Apache-2.0
#include "read/deflate.hpp"

#include <vector>

#define ZLIB_CONST
#include <zlib.h>

#include "codecs/failure.hpp"
#include "read/bytes.hpp"

namespace cv::nick {

uint64_t checkDeflate(const std::string& data, uint64_t limit, uint64_t expected)
{
    constexpr size_t MANY_ZEROS = 64;
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK)
        throw std::bad_alloc();
    std::vector<Bytef> ignored(1 << 16);
    uint64_t size = 0;
    int status = Z_OK;
    for (size_t at = 0; status == Z_OK && size <= limit; size += ignored.size() - stream.avail_out)
    {
        const auto offered = static_cast<uInt>(std::min<size_t>(data.size() - at, INT_MAX));
        stream.next_in = reinterpret_cast<const Bytef*>(data.data() + at);
        stream.avail_in = offered;
        stream.next_out = ignored.data();
        stream.avail_out = static_cast<uInt>(ignored.size());
        status = inflate(&stream, Z_NO_FLUSH);
        at += offered - stream.avail_in;
    }
    inflateEnd(&stream);
    if (size > limit)
        refuseAsDamaged("its compressed data holds more than it should");
    const bool lacksOnlyChecksum = size == expected || (status == Z_BUF_ERROR && expected == UINT64_MAX);
    if (status != Z_STREAM_END && (!lacksOnlyChecksum || longestRunOfZeros(data) >= MANY_ZEROS))
        refuseAsDamaged("its compressed data does not match its checksum");
    return size;
}

} // namespace cv::nick
