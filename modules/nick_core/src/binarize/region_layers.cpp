// SPDX-License-Identifier: Apache-2.0
#include "binarize/region_layers.hpp"

namespace cv::nick {
namespace {

using namespace model;

Size coarseSizeOf(Size cells)
{
    return squaresIn(cells, 2);
}

CellPlanes planesAt(short* memory, Size cells, int channels)
{
    const size_t each = CellPlane::memoryFor(cells, channels);
    return {{{memory, cells, channels}, {memory + each, cells, channels}, {memory + 2 * each, cells, channels}}};
}

/// The rows of weights of a layer.
int rowsOf(int inputs, int outputs)
{
    return (1 + inputs) * (outputs / CHANNELS);
}

/// Fills a line of `squares` in a plane, CHANNELS values at a time.
void compute(int layer, std::initializer_list<Inputs> parts, const Inputs& line, int squares, short least = 0)
{
    int inputs = 0;
    for (const Inputs& part : parts)
        inputs += part.count;
    for (int first = 0; first < line.count; first += CHANNELS)
        inkRowOperations().layer(layer + rowsOf(inputs, first), parts.begin(), static_cast<int>(parts.size()),
                                 {const_cast<short*>(line.first) + first, squares, line.step, least});
}

/// 3 x 3, at every `stride`th cell. The layer FIRST also takes the extras, which it finds in `to`.
void convolve(int layer, const CellPlane& from, const CellPlane& to, int stride = 1)
{
    forEachLine(from.size(), [&](int y) {
        const auto row = [&](int dy) {
            return Inputs{from.at(-1, y + dy), 3 * from.channels(), std::ptrdiff_t{stride} * from.channels()};
        };
        if (y % stride != 0)
            return;
        const Inputs line = to.row(y / stride), extras{line.first, layer == FIRST ? EXTRAS : 0, line.step};
        compute(layer, {row(-1), row(0), row(1), extras}, line, to.size().width);
    });
}

/// 3 x 3, at every cell.
void filter(int layer, const CellPlane& from, const CellPlane& to)
{
    for (int first = 0; first < to.channels(); first += CHANNELS)
    {
        const Filter weights(layer + rowsOf(9 * from.channels(), first), from.channels());
        forEachLine(from.size(), [&](int y) {
            const std::array<const short*, 3> rows{from.at(0, y - 1), from.at(0, y), from.at(0, y + 1)};
            inkRowOperations().filter(weights, rows.data(), {to.at(0, y) + first, to.size().width, to.channels()});
        });
    }
}

/// Returns the next layer.
int sweep(int layer, const CellPlanes& planes, bool alongRows)
{
    const Size cells = planes[0].size(), lines = alongRows ? cells : Size(cells.height, cells.width);
    const int channels = planes[0].channels(), merge = layer + rowsOf(channels, channels);
    forEachLine(lines, [&](int line) {
        const auto lineOf = [&](int plane) { return alongRows ? planes[plane].row(line) : planes[plane].column(line); };
        const Inputs own = lineOf(0), result = lineOf(1), carried = lineOf(2);
        compute(layer, {own}, result, lines.width, -MAX_VALUE);
        for (int first = 0; first < channels; first += CHANNELS)
            inkRowOperations().carry(result.first + first,
                                     {const_cast<short*>(carried.first) + first, lines.width, carried.step});
        compute(merge, {own, carried}, result, lines.width);
    });
    return merge + rowsOf(2 * channels, channels);
}

CellPlanes swapped(const CellPlanes& planes)
{
    return {planes[1], planes[0], planes[2]};
}

void runRound(int layer, const CellPlanes& planes)
{
    layer = sweep(layer, planes, true);
    layer = sweep(layer, swapped(planes), false);
    filter(layer, planes[0], planes[1]);
}

} // namespace

CellPlane::CellPlane(short* memory, Size cells, int channels)
    : memory_(memory), size_(cells), channels_(channels), step_((cells.width + std::ptrdiff_t{2}) * channels)
{
    std::fill_n(at(-1, -1), step_ + channels, 0);
    for (int y = 0; y < cells.height; y++)
        std::fill_n(at(cells.width, y), 2 * channels, 0);
    std::fill_n(at(-1, cells.height), step_, 0);
}

size_t RegionLayers::memoryFor(Size cells)
{
    return 3 * (CellPlane::memoryFor(cells, CHANNELS) + CellPlane::memoryFor(coarseSizeOf(cells), COARSE_CHANNELS));
}

RegionLayers::RegionLayers(short* memory, Size cells)
    : fine_(planesAt(memory, cells, CHANNELS)),
      coarse_(planesAt(memory + 3 * CellPlane::memoryFor(cells, CHANNELS), coarseSizeOf(cells), COARSE_CHANNELS))
{}

void RegionLayers::run() const
{
    convolve(FIRST, fine_[0], fine_[1]);
    filter(SECOND, fine_[1], fine_[0]);
    convolve(DOWN, fine_[0], coarse_[0], 2);
    runRound(COARSE, coarse_);
    runRound(COARSE + OF_COARSE_ROUND, swapped(coarse_));
    const Size cells = fine_[0].size(), squares = coarse_[0].size();
    forEachLine(squares, [&](int y) {
        const Inputs up{coarse_[2].at(0, y), CHANNELS, CHANNELS};
        compute(UP, {coarse_[0].row(y)}, up, squares.width);
        for (int row = 2 * y; row < std::min(2 * y + 2, cells.height); row++)
            inkRowOperations().addCoarse(fine_[0].at(0, row), up.first, fine_[0].at(0, row), cells.width);
    });
    runRound(FINE, fine_);
}

} // namespace cv::nick
