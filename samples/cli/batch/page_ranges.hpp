// SPDX-License-Identifier: Apache-2.0
// The argument of --pages.
#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::batch {

class PageRanges
{
public:
    /// All pages.
    PageRanges() = default;
    /// From "3-7,12,20-". Throws UsageError.
    explicit PageRanges(const std::string& text);

    bool areAll() const { return ranges_.empty(); }
    /// In rising order, counted from 0. Throws if a page is named that a document of `count` does not have.
    std::vector<int> among(int count) const;
    /// The same for any way to write the same pages.
    std::string text() const;

private:
    std::vector<Range> ranges_; ///< sorted, and apart from each other
};

} // namespace cv::nick::batch
