// SPDX-License-Identifier: Apache-2.0
#include "threshold/sliding_shape.hpp"

#include <algorithm>
#include <climits>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

/// A strip's own chunks for each chunk of halo, at least. Wider strips repeat less work, and take more local memory.
constexpr int MIN_STRIP_PER_HALO = 3;
/// On a CPU, strips are as wide as keeps their sums in the first-level cache.
constexpr int CPU_STRIP_PIXELS = 2560;

/// Groups for each compute unit: a GPU hides the latency of memory behind the others, a CPU only needs balance.
constexpr int GPU_GROUPS_PER_UNIT = 8;
constexpr int CPU_GROUPS_PER_UNIT = 2;
/// A band starts by summing a window's height of rows, at about an eighth of their full cost. Bands are kept tall
/// enough that this does not cost more than their own rows, unless that would leave compute units idle.
constexpr int WINDOW_ROWS_PER_BAND_ROW = 8;
constexpr int MIN_BAND_ROWS = 4;
/// Taller bands repeat less work, but would exceed the iteration limit of a driver that cuts long loops short.
constexpr int MAX_ROWS_IF_LOOPS_ARE_CUT = 256;

/// The units on both sides of a strip that its windows reach into.
int haloUnits(int radius, int unit)
{
    return 2 * (radius / unit + 1);
}

/// The length of the fewest equal parts, none longer than `longest`, that cover `length`.
int evenPart(int length, int longest)
{
    return divUp(length, divUp(length, longest));
}

/// Strips of at most `widest` units, and bands enough to fill the device.
SlidingShape cut(Size area, Size radius, int unit, int widest, const DeviceTraits& device)
{
    const int units = divUp(area.width, unit), stripUnits = evenPart(units, widest), strips = divUp(units, stripUnits);
    const int groupsToFill = device.computeUnits * (device.isCpu ? CPU_GROUPS_PER_UNIT : GPU_GROUPS_PER_UNIT);
    const int rowsOfUnit = divUp(area.height, std::max(device.computeUnits / strips, 1));
    const int lowest =
        std::max(MIN_BAND_ROWS, std::min((2 * radius.height + 1) / WINDOW_ROWS_PER_BAND_ROW, rowsOfUnit));
    const int tallest = device.cutsLongLoops ? MAX_ROWS_IF_LOOPS_ARE_CUT : INT_MAX;
    const int bandRows =
        std::min({std::max(divUp(area.height, divUp(groupsToFill, strips)), lowest), tallest, area.height});
    return {stripUnits, bandRows, Size(strips, divUp(area.height, bandRows)), 0};
}

} // namespace

int groupItemsFor(int width, int radius, int unit, const DeviceTraits& device)
{
    constexpr int WARP = 32;
    constexpr int FEWEST = 64;             // one AMD wavefront or two NVIDIA warps, and what Arm advises for Mali
    constexpr int ITEMS_PER_HALO_ITEM = 8; // a larger group repeats less work, and waits longer at its barrier
    const int halo = haloUnits(radius, unit);
    const int most =
        std::clamp(divUp(ITEMS_PER_HALO_ITEM * halo, WARP) * WARP, FEWEST, device.dedicatedLocalMemory ? 256 : 128);
    if (halo >= most)
        return most;
    return std::max(divUp(evenPart(divUp(width, unit), most - halo) + halo, WARP) * WARP, FEWEST);
}

SlidingShape shapeOfQuads(Size area, Size radius, int groupItems, size_t localBytes, const DeviceTraits& device)
{
    // The halo may take two thirds of a group, or more if the rest covers the area.
    const int halo = haloUnits(radius.width, QUAD);
    if (groupItems - halo < std::min(halo / 2, divUp(area.width, QUAD)) || groupItems * QUAD_LOCAL_BYTES > localBytes)
        throw GroupTooSmall();
    SlidingShape shape = cut(area, radius, QUAD, groupItems - halo, device);
    shape.localBytes = groupItems * QUAD_LOCAL_BYTES;
    declineLongLoops(device, int64{2} * QUAD * (2 * radius.height + 2) + int64{halo + 8 * QUAD} * shape.bandRows);
    return shape;
}

SlidingShape shapeOfChunks(Size area, Size radius, int moments, int groupItems, size_t localBytes,
                           const DeviceTraits& device)
{
    const size_t chunkBytes = sizeof(int) * moments * CHUNK;
    const int halo = haloUnits(radius.width, CHUNK);
    const int fitting = static_cast<int>(localBytes / chunkBytes);
    if (fitting <= halo)
        throw Declined("the window does not fit the device's local memory");

    // A whole number of chunks for each work-item leaves none idle.
    const int least = runsItemsInTurn(device) ? CPU_STRIP_PIXELS / CHUNK + halo : (MIN_STRIP_PER_HALO + 1) * halo;
    SlidingShape shape =
        cut(area, radius, CHUNK, std::min(divUp(least, groupItems) * groupItems, fitting) - halo, device);
    shape.localBytes = (shape.stripUnits + halo) * chunkBytes;
    const int64 chunksEach = divUp(shape.stripUnits + halo, groupItems),
                stepsPerRow = (8 + halo) * chunksEach * moments + 4 * CHUNK;
    declineLongLoops(device, (chunksEach + CHUNK) * (2 * radius.height + 2) + stepsPerRow * shape.bandRows);
    return shape;
}

} // namespace cv::nick
