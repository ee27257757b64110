// SPDX-License-Identifier: Apache-2.0
// Finds the captures of one page among many, without comparing them pair by pair.
#pragma once

#include <functional>

#include "match/key_index.hpp"
#include "opencv2/nick/duplicates.hpp"

namespace cv::nick::match {

/// It holds only their keys, so the fingerprints themselves can stay on a disk.
class DuplicateIndex
{
public:
    /// Any thread may call it. It gives the bytes of the page of that number.
    using Loader = std::function<Mat(int page)>;

    /// The pages are numbered from 0, in the order of these calls.
    void add(InputArray fingerprint);

    /// Compares the pages that share landmarks. It uses the index up.
    std::vector<PageMatch> findMatches(const Loader& load, const std::function<bool(int, int)>& confirm);

private:
    KeyIndex keys_;
};

} // namespace cv::nick::match
