// SPDX-License-Identifier: Apache-2.0
#include "threshold/sliding_plan.hpp"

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
/// A band starts by summing a window's height of rows, at about an eighth of their full cost. No band is so low that
/// this outweighs its own rows.
constexpr int WINDOW_ROWS_PER_BAND_ROW = 8;
constexpr int MIN_BAND_ROWS = 4;

} // namespace

int slidingChunkWidth(const DeviceTraits& device)
{
    // Sixteen fill a CPU's vectors. On a GPU they would take so many registers that fewer work-items could run.
    return device.isCpu ? 16 : 8;
}

int slidingGroupItems(const DeviceTraits& device)
{
    // A CPU runs a group's work-items one after the other, so more than one only adds loops around the barriers.
    if (device.isCpu && !device.cutsLongLoops)
        return 1;
    return device.dedicatedLocalMemory ? 128 : 64;
}

SlidingPlan planSliding(Size area, Size radius, int groupItems, size_t localBytes, const DeviceTraits& device)
{
    const int chunk = slidingChunkWidth(device);
    const int haloChunks = 2 * (radius.width / chunk + 1);
    const size_t prefixBytes = chunk * sizeof(int);
    const size_t totalBytes = 2 * sizeof(int);
    // The extra byte for each chunk, and one spare entry, pay for the totals of the runs.
    const int fitting =
        static_cast<int>((localBytes - std::min(localBytes, totalBytes)) / (2 * prefixBytes + totalBytes + 1));
    if (fitting <= haloChunks)
        throw Declined("the window does not fit the device's local memory");

    // A whole number of chunks for each work-item leaves none idle.
    const int least = device.isCpu ? CPU_STRIP_PIXELS / chunk + haloChunks : (MIN_STRIP_PER_HALO + 1) * haloChunks;
    const int widest = std::min(divUp(least, groupItems) * groupItems, fitting) - haloChunks;
    const int areaChunks = divUp(area.width, chunk);
    const int stripChunks = divUp(areaChunks, divUp(areaChunks, widest));
    const int strips = divUp(areaChunks, stripChunks);

    const int groupsToFill = device.computeUnits * (device.isCpu ? CPU_GROUPS_PER_UNIT : GPU_GROUPS_PER_UNIT);
    const int lowest = std::max(MIN_BAND_ROWS, (2 * radius.height + 1) / WINDOW_ROWS_PER_BAND_ROW);
    const int tallest = device.cutsLongLoops ? 256 : INT_MAX;
    const int bandRows = std::min(std::max(divUp(area.height, divUp(groupsToFill, strips)), lowest), tallest);

    const int chunks = stripChunks + haloChunks;
    const int64 chunksEach = divUp(chunks, groupItems), stepsPerRow = 8 * chunksEach + 3 * (chunk + SLIDING_RUN);
    declineLongLoops(device,
                     (chunksEach + chunk) * (2 * radius.height + 2) + stepsPerRow * std::min(bandRows, area.height));
    return {stripChunks, bandRows, Size(strips, divUp(area.height, bandRows)), chunks * prefixBytes,
            (chunks + divUp(chunks, SLIDING_RUN)) * totalBytes};
}

} // namespace cv::nick
