// SPDX-License-Identifier: Apache-2.0
// The repeated pages among many files. Workers make the fingerprints, which wait in a temporary file.
#pragma once

#include <functional>

#include "batch/settings.hpp"

namespace cv::nick::batch {

struct Duplicates
{
    struct Page
    {
        std::string path;
        int index;
        bool hasOthers; ///< in its file

        std::string name() const { return hasOthers ? format("%s#page=%d", path.c_str(), index + 1) : path; }
    };

    /// Two pages that are the same but for a few places.
    struct Version
    {
        int first, second;
        std::vector<Rect> changes; ///< on the first
    };

    /// The numbers of their pages, in order.
    std::vector<std::vector<int>> groups() const;
    /// One group on each line.
    std::string text() const;
    /// One pair on each line, with its places.
    std::string versionsText() const;
    std::string json() const;

    std::vector<Page> pages; ///< all that could be read
    std::vector<PageMatch> matches;
    std::vector<Version> versions = {};
};

/// Only one is called at a time.
struct SearchEvents
{
    std::function<void(size_t pagesDone, size_t allPages)> progress;
    std::function<void(const std::string& page, const std::string& cause)> failed;
};

Duplicates searchForDuplicates(const Settings& settings, const SearchEvents& events);

} // namespace cv::nick::batch
