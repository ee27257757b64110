// SPDX-License-Identifier: Apache-2.0
// Min-sum belief propagation in one tile, on vectors of bytes. opencl/page_evidence.cl does the same on a device.
#pragma once

#include "flatten/page_rows.hpp"
#include "simd/transpose.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

using Tile = schar[rules::TILE][rules::TILE];

inline v_int8 signedAt(const void* bytes)
{
    return vx_load(static_cast<const schar*>(bytes));
}

inline void transposeTile(const void* src, size_t step, Tile& dst)
{
    transposeBytes(static_cast<const uchar*>(src), step, reinterpret_cast<uchar*>(dst), rules::TILE, rules::TILE);
}

/// What it costs to cut between each row and the next: nothing if one of the two pixels has an exit to the other.
inline void findCosts(const void* exits, size_t step, int forwards, int backwards, Tile& costs)
{
    const v_int8 out = vx_setall_s8(static_cast<schar>(forwards)), back = vx_setall_s8(static_cast<schar>(backwards));
    const auto* row = static_cast<const uchar*>(exits);
    for (int y = 0; y + 1 < rules::TILE; y++, row += step)
    {
        for (int x = 0; x < rules::TILE; x += BYTE_LANES)
        {
            const v_int8 open = v_or(v_and(signedAt(row + x), out), v_and(signedAt(row + step + x), back));
            v_store(&costs[y][x], v_and(v_gt(vx_setall_s8(1), open), vx_setall_s8(rules::CUT_COST)));
        }
    }
}

/// Passes messages down and up the columns, and gives the sum of the two that reach each pixel. The sums of bytes
/// saturate, but only far beyond any cost.
inline void sweep(const Tile& beliefs, const Tile& costs, Tile& messages)
{
    constexpr int VECTORS = rules::TILE / BYTE_LANES;
    const v_int8 zero = vx_setzero_s8();
    const auto passOn = [&](const v_int8& message, const schar* belief, const schar* cost) {
        return v_min(v_max(v_add(message, vx_load(belief)), v_sub(zero, vx_load(cost))), vx_load(cost));
    };
    v_int8 down[VECTORS], up[VECTORS];
    for (int i = 0; i < VECTORS; i++)
    {
        down[i] = up[i] = zero;
        v_store(&messages[0][i * BYTE_LANES], zero);
    }
    for (int y = 1; y < rules::TILE; y++)
    {
        for (int i = 0, x = 0; i < VECTORS; i++, x += BYTE_LANES)
        {
            down[i] = passOn(down[i], &beliefs[y - 1][x], &costs[y - 1][x]);
            v_store(&messages[y][x], down[i]);
        }
    }
    for (int y = rules::TILE - 2; y >= 0; y--)
    {
        for (int i = 0, x = 0; i < VECTORS; i++, x += BYTE_LANES)
        {
            up[i] = passOn(up[i], &beliefs[y + 1][x], &costs[y][x]);
            v_store(&messages[y][x], v_add(vx_load(&messages[y][x]), up[i]));
        }
    }
}

inline void addEvidence(const schar* evidence, size_t step, const Tile& messages, Tile& beliefs)
{
    for (int y = 0; y < rules::TILE; y++)
    {
        for (int x = 0; x < rules::TILE; x += BYTE_LANES)
            v_store(&beliefs[y][x], v_add(vx_load(evidence + y * step + x), vx_load(&messages[y][x])));
    }
}

inline void propagateInTile(EvidenceRow tile, size_t step, uchar* dst, size_t dstStep, int coreRows)
{
    using namespace rules;
    alignas(64) Tile beliefs, turned, messages, costsAcross, costsDown;
    transposeTile(tile.exits, step, turned);
    findCosts(turned, TILE, EXIT_RIGHT, EXIT_LEFT, costsAcross);
    findCosts(tile.exits, step, EXIT_DOWN, EXIT_UP, costsDown);
    for (int round = 0; round < ROUNDS; round++)
    {
        // Each message depends on the one before it, so the tile is transposed to sweep many rows at once.
        if (round == 0)
            transposeTile(tile.evidence, step, turned);
        else
        {
            addEvidence(tile.evidence, step, messages, beliefs);
            transposeTile(beliefs, TILE, turned);
        }
        sweep(turned, costsAcross, messages);
        transposeTile(messages, TILE, turned);
        addEvidence(tile.evidence, step, turned, beliefs);
        sweep(beliefs, costsDown, messages);
    }
    for (int y = TILE_HALO; y < TILE_HALO + coreRows; y++, dst += dstStep)
    {
        for (int x = TILE_HALO; x < TILE_HALO + TILE_CORE; x += 16)
        {
            const v_int8x16 ink = v_gt(v_add(v_load(&beliefs[y][x]), v_load(&messages[y][x])), v_setzero_s8());
            v_store(dst + x - TILE_HALO, v_and(v_reinterpret_as_u8(ink), v_load(tile.marks + y * step + x)));
        }
    }
}

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
