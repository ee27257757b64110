// SPDX-License-Identifier: Apache-2.0
// Transposes bytes in tiles of 16 x 16. OpenCV 4.6's transpose moves them one by one.
#pragma once

#include "simd/intrinsics.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

constexpr int TILE_SIDE = 16;

inline void transposeTile(const uchar* src, size_t srcStep, uchar* dst, size_t dstStep)
{
    v_uint8x16 rows[TILE_SIDE], zipped[TILE_SIDE];
    for (int i = 0; i < TILE_SIDE; i++)
        rows[i] = v_load(src + i * srcStep);
    // Each round of zips rotates the eight bits of a byte's position by one; four swap row and column.
    for (int round = 0; round < 2; round++)
    {
        for (int i = 0; i < TILE_SIDE / 2; i++)
            v_zip(rows[i], rows[i + TILE_SIDE / 2], zipped[2 * i], zipped[2 * i + 1]);
        for (int i = 0; i < TILE_SIDE / 2; i++)
            v_zip(zipped[i], zipped[i + TILE_SIDE / 2], rows[2 * i], rows[2 * i + 1]);
    }
    for (int i = 0; i < TILE_SIDE; i++)
        v_store(dst + i * dstStep, rows[i]);
}

inline void transposeBytes(const uchar* src, size_t srcStep, uchar* dst, size_t dstStep, int width, int height)
{
    const int tiledWidth = width - width % TILE_SIDE, tiledHeight = height - height % TILE_SIDE;
    for (int y = 0; y < tiledHeight; y += TILE_SIDE)
    {
        for (int x = 0; x < tiledWidth; x += TILE_SIDE)
            transposeTile(src + y * srcStep + x, srcStep, dst + x * dstStep + y, dstStep);
    }
    for (int y = 0; y < height; y++)
    {
        for (int x = y < tiledHeight ? tiledWidth : 0; x < width; x++)
            dst[x * dstStep + y] = src[y * srcStep + x];
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
