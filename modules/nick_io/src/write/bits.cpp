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
    Mat1b packed(image.rows, (image.cols + 7) / 8);
    for (int y = 0; y < image.rows; y++)
    {
        uint64_t greys = 0;
        uchar* out = packed[y];
        const auto pack = [&](const uchar* pixels, size_t count) {
            uint64_t eight = zero;
            std::memcpy(&eight, pixels, count);
            greys |= eight ^ (eight & LOWEST_BITS) * 255;
            *out++ = static_cast<uchar>(((eight ^ zero) & LOWEST_BITS) * GATHER >> 56);
        };
        const uchar *pixels = image.ptr(y), *end = pixels + image.cols;
        for (; end - pixels >= 8; pixels += 8)
            pack(pixels, 8);
        if (pixels != end)
            pack(pixels, end - pixels);
        if (greys != 0)
            return {};
    }
    return packed;
}

} // namespace cv::nick
