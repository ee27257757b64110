// SPDX-License-Identifier: Apache-2.0
#include "order/clusters.hpp"

#include <map>
#include <queue>
#include <tuple>

#include "support/lists.hpp"

namespace cv::nick::layout {

std::vector<std::vector<int>> clusterByLinks(size_t count, const std::vector<Link>& links)
{
    std::vector<std::map<int, float>> sums(count);
    std::priority_queue<std::tuple<float, int, int>> pending;
    const auto add = [&](int a, int b, float logOdds) {
        if (a == b)
            return;
        sums[b][a] = sums[a][b] += logOdds;
        if (sums[a][b] > 0)
            pending.emplace(sums[a][b], a, b);
    };
    for (const Link& link : links)
        add(link.from, link.to, link.logOdds);
    DisjointSets groups(count);
    while (!pending.empty())
    {
        auto [sum, kept, gone] = pending.top();
        pending.pop();
        if (const auto now = sums[kept].find(gone); now == sums[kept].end() || now->second != sum)
            continue;
        if (sums[kept].size() < sums[gone].size())
            std::swap(kept, gone);
        groups.join(kept, gone);
        for (const auto& [other, logOdds] : std::exchange(sums[gone], {}))
        {
            sums[other].erase(gone);
            add(kept, other, logOdds);
        }
    }
    return groups.sets();
}

} // namespace cv::nick::layout
