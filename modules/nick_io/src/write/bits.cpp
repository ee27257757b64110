// SPDX-License-Identifier: Apache-2.0
#include "write/bits.hpp"

#include <cstring>

namespace cv::nick {

Mat1b packBits(const Mat& image, uchar one)
{
    constexpr uint64_t LOWEST_BITS = 0x0101010101010101, GATHER = 0x8040201008040201;
    if (image.type() != CV_8UC1)
        return {};
    const uint64_t zero = one == 0 ? ~uint64_t{0} : 0;
    const size_t whole = image.cols / 8, rest = image.cols % 8;
    Mat1b packed(image.rows, (image.cols + 7) / 8);
    for (int y = 0; y < image.rows; y++)
    {
        const uchar* const pixels = image.ptr(y);
        uchar greys = 0;
        for (size_t x = 0; x < 8 * whole + rest; x++)
            greys |= static_cast<uchar>(pixels[x] + 1);
        if (greys > 1)
            return {};
        const auto pack = [=](size_t byte, size_t count) {
            uint64_t eight = zero;
            std::memcpy(&eight, pixels + 8 * byte, count);
            return static_cast<uchar>(((eight ^ zero) & LOWEST_BITS) * GATHER >> 56);
        };
        uchar* const out = packed[y];
        for (size_t byte = 0; byte < whole; byte++)
            out[byte] = pack(byte, 8);
        if (rest > 0)
            out[whole] = pack(whole, rest);
    }
    return packed;
}

} // namespace cv::nick
