// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/utility.hpp>

namespace cv::nick {

/// Calls `body` for each index below `count`, from several threads.
template <class Body>
void inParallel(size_t count, const Body& body)
{
    parallel_for_(Range(0, static_cast<int>(count)), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
            body(i);
    });
}

} // namespace cv::nick
