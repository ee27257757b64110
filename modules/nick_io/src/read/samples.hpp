// SPDX-License-Identifier: Apache-2.0
// Rows whose samples are packed, the first in the highest bits.
#pragma once

#include <array>
#include <cstring>
#include <limits>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Spreads packed samples over whole bytes or words, and over their full range.
template <class Sample>
void unpackRow(const uchar* packed, int bits, Sample* samples, int count)
{
    const uint32_t largest = (1U << bits) - 1;
    // For 1, 2 and 4 bits the factor is whole.
    const double gain = static_cast<double>(std::numeric_limits<Sample>::max()) / largest;
    uint32_t buffer = 0;
    for (int i = 0, held = 0; i < count; i++)
    {
        for (; held < bits; held += 8)
            buffer = buffer << 8 | *packed++;
        held -= bits;
        samples[i] = saturate_cast<Sample>((buffer >> held & largest) * gain);
    }
}

/// unpackRow() for at most 8 bits, with a short way for 1 and for 8.
inline void unpackBytes(const uchar* packed, int bits, uchar* samples, int count)
{
    using Octet = std::array<uchar, 8>;
    static const std::array<Octet, 256> OCTETS = [] {
        std::array<Octet, 256> octets{};
        for (int byte = 0; byte < 256; byte++)
        {
            const auto eight = static_cast<uchar>(byte);
            unpackRow(&eight, 1, octets[byte].data(), 8);
        }
        return octets;
    }();
    for (; bits == 1 && count >= 8; count -= 8, samples += 8)
        std::memcpy(samples, OCTETS[*packed++].data(), 8);
    if (bits == 8)
        std::memcpy(samples, packed, count);
    else
        unpackRow(packed, bits, samples, count);
}

} // namespace cv::nick
