// SPDX-License-Identifier: Apache-2.0
#include "match/key_index.hpp"

#include <map>
#include <set>

#include "support/lists.hpp"

namespace cv::nick::match {

void KeyIndex::add(const std::vector<Landmark>& landmarks)
{
    // Fewer bits are more often the same in two captures, and more often in two different pages.
    constexpr int KEY_BITS = 26;
    std::set<uint32_t> keys;
    for (const Landmark& landmark : landmarks)
        keys.insert(landmark.descriptor & ((1U << KEY_BITS) - 1));
    for (const uint32_t key : keys)
        entries_.push_back({key, pages_});
    pages_++;
}

std::vector<std::vector<Candidate>> KeyIndex::findCandidates()
{
    // A key that many pages have, as those of a form do, counts for less, and only among neighbours in the list.
    constexpr std::ptrdiff_t NEIGHBOURS = 16;
    // A candidate shares three keys that no other page has, or many of any kind. A book's running head has about ten.
    constexpr float MIN_WEIGHT = 2.5F;
    constexpr int MANY_KEYS = 20;
    constexpr size_t MAX_CANDIDATES = 6;
    std::vector<size_t> starts(pages_ + 1);
    for (const Entry& entry : entries_)
        starts[entry.page + 1]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const std::vector<uint32_t> keys = mapped(entries_, [](const Entry& entry) { return entry.key; });
    const auto isBefore = [](const Entry& a, const Entry& b) {
        return std::pair(a.key, a.page) < std::pair(b.key, b.page);
    };
    std::sort(entries_.begin(), entries_.end(), isBefore);

    std::vector<std::vector<Candidate>> candidates(pages_);
    parallel_for_(Range(0, pages_), [&](const Range& share) {
        for (int page = share.start; page < share.end; page++)
        {
            std::map<int, std::pair<float, int>> votes; // their weight and their number
            for (size_t i = starts[page]; i < starts[page + 1]; i++)
            {
                const auto [first, last] =
                    std::equal_range(entries_.begin(), entries_.end(), Entry{keys[i], 0},
                                     [](const Entry& a, const Entry& b) { return a.key < b.key; });
                const std::ptrdiff_t others = std::max<std::ptrdiff_t>(last - first - 1, 1);
                const auto own = std::lower_bound(first, last, Entry{keys[i], page}, isBefore);
                for (auto other = own - std::min(own - first, NEIGHBOURS); other < last && other - own <= NEIGHBOURS;
                     ++other)
                {
                    auto& [weight, count] = votes[other->page];
                    weight += 1 / static_cast<float>(others * others);
                    count++;
                }
            }
            std::vector<int> best;
            for (const auto& [other, vote] : votes)
            {
                if (other != page && (vote.first >= MIN_WEIGHT || vote.second >= MANY_KEYS))
                    best.push_back(other);
            }
            sortBy(best, [&](int other) { return -votes[other].first; });
            // The keys of a page that has many copies are all common, so one that shares far more keys goes first.
            const auto most = std::max_element(best.begin(), best.end(),
                                               [&](int a, int b) { return votes[a].second < votes[b].second; });
            if (most != best.end() && votes[*most].second > 2 * votes[best[0]].second)
                std::rotate(best.begin(), most, most + 1);
            best.resize(std::min(best.size(), MAX_CANDIDATES));
            candidates[page] = mapped(best, [&](int other) { return Candidate{other, votes[other].second}; });
        }
    });
    entries_ = std::vector<Entry>();
    return candidates;
}

} // namespace cv::nick::match
