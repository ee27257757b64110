// SPDX-License-Identifier: Apache-2.0
// An inverted index of landmarks, which tells the pages that are worth comparing.
#pragma once

#include "match/landmarks.hpp"

namespace cv::nick::match {

struct Candidate
{
    int page;
    int keys; ///< how many it shares
};

/// It holds about 10 kB for each page.
class KeyIndex
{
public:
    /// The pages are numbered from 0, in the order of these calls.
    void add(const std::vector<Landmark>& landmarks);
    int pages() const { return pages_; }

    /// For each page, the few that it shares the most with, the likeliest first. It uses the index up.
    std::vector<std::vector<Candidate>> findCandidates();

private:
    struct Entry
    {
        uint32_t key;
        int page;
    };

    std::vector<Entry> entries_;
    int pages_ = 0;
};

} // namespace cv::nick::match
