// SPDX-License-Identifier: Apache-2.0
// Transposes bytes in blocks of 16 x 16. OpenCV 4.6's transpose moves them one by one.
#pragma once

#include "simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

constexpr int BLOCK_SIDE = 16;

inline void transposeBlock(const uchar* src, size_t srcStep, uchar* dst, size_t dstStep)
{
    v_uint8x16 rows[BLOCK_SIDE], zipped[BLOCK_SIDE];
    for (int i = 0; i < BLOCK_SIDE; i++)
        rows[i] = v_load(src + i * srcStep);
    // Each round of zips rotates the eight bits of a byte's position by one; four swap row and column.
    for (int round = 0; round < 2; round++)
    {
        for (int i = 0; i < BLOCK_SIDE / 2; i++)
            v_zip(rows[i], rows[i + BLOCK_SIDE / 2], zipped[2 * i], zipped[2 * i + 1]);
        for (int i = 0; i < BLOCK_SIDE / 2; i++)
            v_zip(zipped[i], zipped[i + BLOCK_SIDE / 2], rows[2 * i], rows[2 * i + 1]);
    }
    for (int i = 0; i < BLOCK_SIDE; i++)
        v_store(dst + i * dstStep, rows[i]);
}

/// Transposes a square whose side is a multiple of BLOCK_SIDE.
inline void transposeBytes(const uchar* src, size_t srcStep, uchar* dst, size_t dstStep, int side)
{
    for (int y = 0; y < side; y += BLOCK_SIDE)
    {
        for (int x = 0; x < side; x += BLOCK_SIDE)
            transposeBlock(src + y * srcStep + x, srcStep, dst + x * dstStep + y, dstStep);
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
