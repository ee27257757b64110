// SPDX-License-Identifier: Apache-2.0
#include "batch/page_ranges.hpp"

#include <climits>
#include <regex>

#include "batch/errors.hpp"
#include "support/lists.hpp"

namespace cv::nick::batch {

PageRanges::PageRanges(const std::string& text)
{
    constexpr size_t LONGEST_PART = 64;
    static const std::regex PART(R"(\s*(\d{1,9})\s*((?:-|\xe2\x80\x93)\s*(\d{1,9})?\s*)?)");
    std::vector<Range> given;
    std::istringstream parts(text + ',');
    for (std::string part; std::getline(parts, part, ',');)
    {
        std::smatch found;
        const bool isRange = part.size() <= LONGEST_PART && std::regex_match(part, found, PART);
        const int first = isRange ? std::stoi(found[1]) : 0;
        const int last = !isRange || !found[2].matched ? first : found[3].matched ? std::stoi(found[3]) : INT_MAX;
        if (first < 1 || last < first)
            throw UsageError("--pages has '" + part + "', but must be like 3-7,12,20- with pages counted from 1");
        given.emplace_back(first - 1, last);
    }
    sortBy(given, [](const Range& range) { return range.start; });
    for (const Range& range : given)
    {
        if (!ranges_.empty() && range.start <= ranges_.back().end)
            ranges_.back().end = std::max(ranges_.back().end, range.end);
        else
            ranges_.push_back(range);
    }
}

std::vector<int> PageRanges::among(int count) const
{
    std::vector<int> pages;
    for (const Range& range : areAll() ? std::vector{Range(0, count)} : ranges_)
    {
        if (const int last = range.end == INT_MAX ? range.start + 1 : range.end; last > count)
            throw std::runtime_error(format("--pages names page %d, but it has only %d", last, count));
        for (int page = range.start; page < std::min(range.end, count); page++)
            pages.push_back(page);
    }
    return pages;
}

std::string PageRanges::text() const
{
    std::string all;
    for (const Range& range : ranges_)
        all += format("%s%d-", all.empty() ? "" : ",", range.start + 1) +
               (range.end == INT_MAX ? "" : std::to_string(range.end));
    return all;
}

} // namespace cv::nick::batch
