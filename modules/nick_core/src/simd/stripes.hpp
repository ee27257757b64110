// SPDX-License-Identifier: Apache-2.0
// Shares the rows of an image among OpenCV's threads.
#pragma once

#include <algorithm>
#include <functional>

#include <opencv2/core/utility.hpp>

namespace cv::nick {

/// Calls `body(Range)` for runs of parts that cover all `count`, from several threads. It allocates nothing.
template <class Body>
void forEachPart(int count, const Body& body)
{
    if (count == 1)
        body(Range(0, 1));
    else
        parallel_for_(Range(0, count), std::function<void(const Range&)>(std::cref(body)));
}

/// Calls `body(Range)` for stripes of rows that cover the image. A stripe has to read `overlap` rows more to start.
template <class Body>
void forEachStripe(Size size, int overlap, const Body& body)
{
    // Below this, waking a thread takes longer than the work.
    constexpr int64 MIN_STRIPE_PIXELS = 1 << 16;
    // Spare stripes even out cores of unequal speed, but are only worth it while their start-up stays small.
    constexpr int MAX_STRIPES_PER_THREAD = 4;
    constexpr int MIN_ROWS_PER_OVERLAP = 8;

    const int threads = std::max(getNumThreads(), 1);
    const int cheapPerThread = size.height / threads / MIN_ROWS_PER_OVERLAP / std::max(overlap, 1);
    const int wanted = threads == 1 ? 1 : threads * std::clamp(cheapPerThread, 1, MAX_STRIPES_PER_THREAD);
    const int64 affordable = std::min<int64>(int64{size.width} * size.height / MIN_STRIPE_PIXELS, size.height);
    const int stripes = static_cast<int>(std::clamp<int64>(affordable, 1, wanted));
    const auto firstRow = [&](int stripe) { return static_cast<int>(int64{size.height} * stripe / stripes); };
    forEachPart(stripes, [&](const Range& share) { body(Range(firstRow(share.start), firstRow(share.end))); });
}

} // namespace cv::nick
