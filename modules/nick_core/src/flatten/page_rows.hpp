// SPDX-License-Identifier: Apache-2.0
// The vector loops of flatten on the CPU. Every row is read and written up to ROW_MARGIN beyond its ends.
#pragma once

#include <cstddef>
#include <cstdint>

#include "flatten/page_types.hpp"

namespace cv::nick {

constexpr int ROW_MARGIN = 96;

/// A row with those above and below it, which repeat it at the image's edge.
template <class T>
struct RowTriple
{
    const T* above;
    const T* here;
    const T* below;
};

/// A row of each grid of a Plan, with each cell repeated for its pixels.
struct PlanRow
{
    const std::uint8_t *flags, *minPaper, *minLight;
};

struct FlagsRow
{
    const std::uint8_t* flags;
};

/// A row of each grid of the background's grey and chroma, repeated in the same way.
struct BackgroundRow
{
    const std::uint8_t *grey, *minBlue, *maxBlue, *minRed, *maxRed;
};

/// The running extremes of each column of a row of cells.
struct CellColumns
{
    std::int16_t *minGrey, *maxGrey, *maxGradient, *maxMidGrey;
};

struct PageRowOperations
{
    using Byte = std::uint8_t;
    using Short = std::int16_t;

    const char* instructionSet;
    /// Changes `grey` in place.
    void (*addColour)(const Byte* colour, int channels, BackgroundRow background, Byte* grey, int width);
    void (*despeckle)(RowTriple<Byte> grey, Byte* dst, int width);
    void (*smoothDown)(const Byte* const* fiveRows, rules::Smoothing weights, Short* dst, int width);
    void (*smoothAcross)(const Short* row, rules::Smoothing weights, Byte* dst, int width);
    /// Takes one more row into `columns`.
    void (*measure)(const Byte* grey, RowTriple<Byte> smooth, CellColumns columns, int width);

    void (*mask)(const Byte* smooth, const Byte* flags, int polarity, Byte* dst, int width);
    /// The maximum and the minimum of each column of 2 * CLOSING_REACH + 1 rows.
    void (*maxOfRows)(const Byte* const* rows, Byte* dst, int width);
    void (*minOfRows)(const Byte* const* rows, Byte* dst, int width);
    /// On entry, `paper` holds the closing for dark text.
    void (*choosePaper)(const Byte* forLightText, PlanRow plan, Byte* paper, int width);
    void (*flatten)(const Byte* grey, const Byte* paper, PlanRow plan, Byte* dst, int width);
};

const PageRowOperations& pageRowOperations();

} // namespace cv::nick
