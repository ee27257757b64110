// SPDX-License-Identifier: Apache-2.0
#include "pdf/jbig2.hpp"

#include "read/bytes.hpp"

namespace cv::nick::pdf {
namespace {

constexpr uint64_t SHORTEST_HEADER = 11;

/// The header's fields are those of ITU-T T.88, section 7.2.
uint64_t endOfSegment(const Bytes& data, uint64_t start)
{
    const uint64_t number = data.bigEndian(start, 4), flags = data.bigEndian(start + 4, 1);
    uint64_t referred = data.bigEndian(start + 5, 1) >> 5, at = start + 6;
    if (referred == 7)
    {
        referred = data.bigEndian(start + 5, 4) & 0x1fffffff;
        at += 3 + (referred + 8) / 8;
    }
    at += referred * (number <= 0x100 ? 1 : number <= 0x10000 ? 2 : 4) + ((flags & 0x40) != 0 ? 4 : 1);
    return at + 4 + data.bigEndian(at, 4);
}

} // namespace

std::string withoutEndSegments(const std::string& jbig2)
{
    constexpr uint64_t END_OF_PAGE = 49, END_OF_FILE = 51;
    const Bytes data = Bytes::ofString(jbig2);
    for (uint64_t start = 0; start + SHORTEST_HEADER <= data.size(); start = endOfSegment(data, start))
    {
        const uint64_t type = data.bigEndian(start + 4, 1) & 0x3f;
        if ((type == END_OF_PAGE || type == END_OF_FILE) && data.size() - start < 3 * SHORTEST_HEADER)
            return jbig2.substr(0, start);
    }
    return jbig2;
}

} // namespace cv::nick::pdf
