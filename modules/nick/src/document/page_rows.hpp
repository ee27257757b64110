// SPDX-License-Identifier: Apache-2.0
// The row loops of the CPU's page stages; stages.hpp says what each computes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "document/rules.hpp"

namespace cv::nick {

/// A row with those above and below it, which repeat it at the image's edge.
struct RowTriple
{
    const std::uint8_t* above;
    const std::uint8_t* here;
    const std::uint8_t* below;
};

/// What a sweep reads for one row. `other` holds the messages along the other axis.
struct SweepRow
{
    const std::int8_t* evidence;
    const std::int8_t* other;
    const std::uint8_t* links;
};

struct PageRowOperations
{
    using Byte = std::uint8_t;

    const char* instructionSet;
    void (*despeckle)(RowTriple grey, Byte* dst, int width);
    /// Each result is the weighted sum of the same column of `count` rows. `sums` is scratch.
    void (*smooth)(const Byte* const* rows, const Byte* weights, int count, std::uint16_t* sums, Byte* dst, int width);
    void (*lighten)(const Byte* src, Byte* dst, int width);
    void (*darken)(const Byte* src, Byte* dst, int width);
    void (*divide)(const Byte* grey, const Byte* paper, const Byte* leastPaper, const Byte* leastLight, Byte* flat,
                   Byte* light, int width);
    void (*slopes)(RowTriple flat, Byte* dst, int width);
    void (*ridges)(RowTriple flat, RowTriple slopes, Byte* dst, int width);
    void (*weigh)(RowTriple flat, RowTriple ridges, const Byte* light, rules::Evidence page, std::int8_t* evidence,
                  Byte* links, int width);
    /// Moves the messages `passed` on by one row, and adds them to `messages`. `row.links` are those that are crossed.
    void (*passOn)(SweepRow row, int link, std::int8_t* passed, std::int8_t* messages, int width);
    /// `width` and `height` are those of `src`.
    void (*transpose)(const Byte* src, std::size_t srcStep, Byte* dst, std::size_t dstStep, int width, int height);
    void (*decide)(const std::int8_t* evidence, const std::int8_t* across, const std::int8_t* down, Byte* dst,
                   int width);
};

const PageRowOperations& pageRowOperations();

} // namespace cv::nick
