// SPDX-License-Identifier: Apache-2.0
// Groups things from links that speak for or against their being together.
#pragma once

#include <cstddef>
#include <vector>

namespace cv::nick::layout {

struct Link
{
    int from, to;
    float logOdds;
};

/// No single link is trusted more than these log-odds, so that a few others can outweigh it.
constexpr float SUREST_LINK = 6;

/** Joins the two groups whose links have the highest sum, until no sum is positive. This is the greedy additive edge
contraction of Keuper et al. (ICCV 2015). The groups are ordered by their first member. */
std::vector<std::vector<int>> clusterByLinks(size_t count, const std::vector<Link>& links);

} // namespace cv::nick::layout
