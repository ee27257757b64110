// SPDX-License-Identifier: Apache-2.0
#include "binarize/stripe.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cv::nick {

using namespace model;

namespace {

/// The zeros on either side of a row. They fill a cache line.
constexpr int MARGIN = 2 * CHANNELS;
constexpr int BLOCKS_PER_CELL = CELL / BLOCK;
/// A patch starts this far above and to the left of its block.
constexpr int REACH = 2, PATCH = BLOCK + 2 * REACH;

/// The last layers take this many blocks at a time, which keeps their values in the first cache.
constexpr int CHUNK = 64;

struct Filters
{
    Filter blocks{BLOCKS}, wide{WIDE}, halvesUp{HALVES_UP}, blocksUp{BLOCKS_UP};
};

const Filters& filters()
{
    static const Filters all;
    return all;
}

/// What QUARTERS takes of a block.
struct Patch
{
    short pixels[PATCH][PATCH], guide[CHANNELS];
};

/// Gives the values of INK for up to CHUNK blocks.
void decidePixels(const Patch* patches, int count, short* ink)
{
    constexpr int QUARTER = BLOCK / 2, SIDE = QUARTER + 2 * REACH, STEP = sizeof(Patch) / sizeof(short);
    const InkRowOperations& run = inkRowOperations();
    alignas(64) short quarters[CHUNK * 4 * CHANNELS];
    std::array<Inputs, SIDE + 1> parts{};
    parts[SIDE] = {patches->guide, CHANNELS, STEP};
    for (int quarter = 0; quarter < 4; quarter++)
    {
        for (int i = 0; i < SIDE; i++)
            parts[i] = {&patches->pixels[quarter / 2 * QUARTER + i][quarter % 2 * QUARTER], SIDE, STEP};
        run.layer(QUARTERS + quarter * OF_QUARTER, parts.data(), SIDE + 1,
                  {quarters + quarter * CHANNELS, count, 4 * CHANNELS});
    }
    parts[0] = {quarters, 4 * CHANNELS, 4 * CHANNELS};
    run.layer(INK, parts.data(), 1, {ink, count, CHANNELS, -MAX_VALUE});
}

size_t zerosFor(Size cells)
{
    return static_cast<size_t>(cells.width) * BLOCKS_PER_CELL * CHANNELS + 2 * MARGIN;
}

} // namespace

// Pixels, blocks and halves are kept from the way down until the way up needs them again.
const std::array<Stripe::Shape, Stripe::PLANES> Stripe::SHAPES{{{1, 3 * CELL, 2},
                                                                {CELL, CELL, MOST_KEPT},
                                                                {4, 4 * CHANNELS, 4},
                                                                {4, 4 * CHANNELS, 16},
                                                                {2, 2 * CHANNELS, 8},
                                                                {1, CHANNELS, 4},
                                                                {1, CHANNELS, 2},
                                                                {2, 2 * CHANNELS, 4},
                                                                {2, 2 * CHANNELS, 2},
                                                                {4, 4 * CHANNELS, 4}}};

size_t Stripe::stepOf(Plane plane, Size cells)
{
    return alignSize(static_cast<size_t>(cells.width) * SHAPES[plane].values, MARGIN) + 2 * MARGIN;
}

int Stripe::rowsOf(Plane plane, Size cells)
{
    return std::min(SHAPES[plane].kept, cells.height * SHAPES[plane].perCell);
}

size_t Stripe::memoryFor(Size cells)
{
    size_t count = zerosFor(cells);
    for (int plane = 0; plane < PLANES; plane++)
        count += stepOf(static_cast<Plane>(plane), cells) * rowsOf(static_cast<Plane>(plane), cells);
    return count;
}

Stripe::Stripe(const Mat1b& page, const Regions& regions, short* memory)
    : page_(page), regions_(regions), zeros_(memory + MARGIN)
{
    memory = std::fill_n(memory, zerosFor(regions.size), 0);
    for (int plane = 0; plane < PLANES; plane++)
    {
        rings_[plane] = memory + MARGIN;
        memory += stepOf(static_cast<Plane>(plane), regions.size) * rowsOf(static_cast<Plane>(plane), regions.size);
        held_[plane].fill(-1);
    }
}

const short* Stripe::row(Plane plane, int y)
{
    const Shape& shape = SHAPES[plane];
    const Size cells = regions_.size;
    if (y < 0 || y / shape.perCell >= cells.height ||
        (plane > PIXEL_ROWS && windowsAt(y / shape.perCell)->run == -cells.width))
        return zeros_;
    const int slot = y % shape.kept;
    short* const values = rings_[plane] + slot * stepOf(plane, cells);
    if (std::exchange(held_[plane][slot], y) != y)
    {
        std::fill_n(values - MARGIN, MARGIN, 0);
        std::fill_n(values + static_cast<size_t>(cells.width) * shape.values, MARGIN, 0);
        fill(plane, y, values);
    }
    return values;
}

WindowRow Stripe::windowRow(int y)
{
    auto* const means = const_cast<short*>(row(WINDOW_ROWS, std::clamp(y, 0, regions_.size.height - 1)));
    const size_t width = static_cast<size_t>(regions_.size.width) * CELL;
    return {means, means + width, means + 2 * width};
}

template <class Compute>
void Stripe::forEachRun(Plane plane, int y, short* dst, const Compute& compute)
{
    const Shape& shape = SHAPES[plane];
    const Window* const windows = windowsAt(y / shape.perCell);
    for (int x = 0; x < regions_.size.width; x += std::abs(windows[x].run))
    {
        const std::ptrdiff_t first = std::ptrdiff_t{x} * shape.perCell;
        if (windows[x].run > 0)
            compute(first, Outputs{dst + first * CHANNELS, windows[x].run * shape.perCell});
        else
            std::fill_n(dst + first * CHANNELS, -windows[x].run * shape.values, 0);
    }
}

void Stripe::convolve(const Filter& filter, Plane from, int y, short* dst)
{
    const std::array rows{row(from, y - 1), row(from, y), row(from, y + 1)};
    forEachRun(from, y, dst, [&](std::ptrdiff_t first, const Outputs& outputs) {
        const std::array starts{rows[0] + first * CHANNELS, rows[1] + first * CHANNELS, rows[2] + first * CHANNELS};
        run_.filter(filter, starts.data(), outputs);
    });
}

void Stripe::halve(int layer, Plane from, Plane to, int y, short* dst)
{
    const std::array rows{row(from, 2 * y - 1), row(from, 2 * y), row(from, 2 * y + 1)};
    forEachRun(to, y, dst, [&](std::ptrdiff_t first, const Outputs& outputs) {
        std::array<Inputs, 4> parts{};
        for (int i = 0; i < 3; i++)
            parts[i] = {rows[i] + (2 * first - 1) * CHANNELS, 3 * CHANNELS, 2 * CHANNELS};
        if (layer == CELLS)
            parts[3] = {windowsAt(y)[first].context, CHANNELS, sizeof(Window) / sizeof(short)};
        run_.layer(layer, parts.data(), layer == CELLS ? 4 : 3, outputs);
    });
}

void Stripe::addUp(Plane fine, Plane coarse, int y, short* dst)
{
    const short* const wide = row(coarse, y / 2);
    const short* const own = row(fine, y);
    forEachRun(fine, y, dst, [&](std::ptrdiff_t first, const Outputs& sums) {
        run_.addCoarse(own + first * CHANNELS, wide + first / 2 * CHANNELS, sums.first, sums.squares);
    });
}

void Stripe::fill(Plane plane, int y, short* dst)
{
    switch (plane)
    {
    case WINDOW_ROWS:
        return run_.spreadWindows(windowsAt(y), regions_.size.width, windowRow(y));
    case PIXEL_ROWS:
        return run_.normalise(page_[std::min(y, page_.rows - 1)], page_.cols, regions_.look.flip,
                              windowRow((y + CELL / 2) / CELL - 1), windowRow((y + CELL / 2) / CELL), y, dst);
    case PATCH_ROWS:
    {
        std::array<const short*, PATCH> rows{};
        for (int i = 0; i < PATCH; i++)
            rows[i] = row(PIXEL_ROWS, BLOCK * y - REACH + i);
        return forEachRun(plane, y, dst, [&](std::ptrdiff_t first, const Outputs& outputs) {
            std::array<Inputs, PATCH> parts{};
            for (int i = 0; i < PATCH; i++)
                parts[i] = {rows[i] + BLOCK * first - REACH, PATCH, BLOCK};
            run_.layer(PATCHES, parts.data(), PATCH, outputs);
        });
    }
    case BLOCK_ROWS:
        return convolve(filters().blocks, PATCH_ROWS, y, dst);
    case HALF_ROWS:
        return halve(HALVES, BLOCK_ROWS, plane, y, dst);
    case CELL_ROWS:
        return halve(CELLS, HALF_ROWS, plane, y, dst);
    case WIDE_ROWS:
        return convolve(filters().wide, CELL_ROWS, y, dst);
    case HALF_SUMS:
        return addUp(HALF_ROWS, WIDE_ROWS, y, dst);
    case HALF_UP_ROWS:
        return convolve(filters().halvesUp, HALF_SUMS, y, dst);
    default:
        return addUp(BLOCK_ROWS, HALF_UP_ROWS, y, dst);
    }
}

void Stripe::scoreBlocks(int y, Range blocks, const Mat1b& dst)
{
    const std::array sums{row(BLOCK_SUMS, y - 1), row(BLOCK_SUMS, y), row(BLOCK_SUMS, y + 1)};
    std::array<const short*, PATCH> pixels{};
    for (int i = 0; i < PATCH; i++)
        pixels[i] = row(PIXEL_ROWS, BLOCK * y - REACH + i);
    for (std::ptrdiff_t first = blocks.start; first < blocks.end; first += CHUNK)
    {
        const int count = std::min(CHUNK, blocks.end - static_cast<int>(first));
        alignas(64) short guides[CHUNK * CHANNELS], ink[CHUNK * CHANNELS], decided[CHUNK * CHANNELS];
        const std::array starts{sums[0] + first * CHANNELS, sums[1] + first * CHANNELS, sums[2] + first * CHANNELS};
        run_.filter(filters().blocksUp, starts.data(), {guides, count});
        const Inputs guide{guides, CHANNELS, CHANNELS};
        run_.layer(ANY_INK, &guide, 1, {ink, count, CHANNELS, -MAX_VALUE});

        // A branch for each block would often be mispredicted.
        int chosen[CHUNK], inked = 0;
        for (int block = 0; block < count; block++)
        {
            chosen[inked] = block;
            inked += ink[block * CHANNELS] + regions_.look.bias >= BARE ? 1 : 0;
        }
        alignas(64) Patch patches[CHUNK];
        for (int k = 0; k < inked; k++)
        {
            for (int i = 0; i < PATCH; i++)
                std::memcpy(patches[k].pixels[i], pixels[i] + BLOCK * (first + chosen[k]) - REACH,
                            sizeof(short[PATCH]));
            std::memcpy(patches[k].guide, guides + chosen[k] * CHANNELS, sizeof(short[CHANNELS]));
        }
        decidePixels(patches, inked, decided);
        for (int k = 0; k < inked; k++)
            std::memcpy(ink + chosen[k] * CHANNELS, decided + k * CHANNELS, sizeof(short[CHANNELS]));
        run_.layer(PICTURE, &guide, 1, {guides, count, CHANNELS, -MAX_VALUE});

        std::array<uchar*, BLOCK> rows{};
        for (int i = 0; i < std::min<int>(BLOCK, dst.rows - BLOCK * y); i++)
            rows[i] = dst.data + (BLOCK * y + i) * dst.step + BLOCK * first;
        run_.score(ink, guides, regions_.look.bias, rows.data(),
                   std::min(BLOCK * count, dst.cols - BLOCK * static_cast<int>(first)));
    }
}

void Stripe::score(int y, const Mat1b& dst)
{
    for (int i = 0; i < std::min<int>(BLOCK, dst.rows - BLOCK * y); i++)
        std::fill_n(dst.data + (BLOCK * y + i) * dst.step, dst.cols, static_cast<uchar>(PLAIN_SCORE));
    const Window* const windows = windowsAt(y / BLOCKS_PER_CELL);
    for (int x = 0; x < regions_.size.width; x += std::abs(windows[x].run))
    {
        if (windows[x].run > 0)
            scoreBlocks(y, Range(x * BLOCKS_PER_CELL, (x + windows[x].run) * BLOCKS_PER_CELL), dst);
    }
}

} // namespace cv::nick
