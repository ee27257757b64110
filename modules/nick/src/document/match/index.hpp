// SPDX-License-Identifier: Apache-2.0
// Finds the takes of one page among many, without comparing them pair by pair.
#pragma once

#include <functional>

#include "opencv2/nick/duplicates.hpp"

namespace cv::nick::match {

/// It holds about 10 kB for each page, so the fingerprints themselves can stay on a disk.
class CV_EXPORTS DuplicateIndex
{
public:
    /// Any thread may call it. It gives the bytes of the page of that number.
    using Loader = std::function<Mat(int page)>;

    /// The pages are numbered from 0, in the order of these calls.
    void add(InputArray fingerprint);

    /// Compares the pages that share landmarks. It uses the index up.
    std::vector<PageMatch> findMatches(const Loader& load);

private:
    struct Entry
    {
        uint32_t key;
        int page;
    };

    /// For each page, those that it shares the most with, the likeliest first.
    std::vector<std::vector<int>> findCandidates();

    std::vector<Entry> entries_;
    int pages_ = 0;
};

} // namespace cv::nick::match
