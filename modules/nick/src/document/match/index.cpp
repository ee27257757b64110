// SPDX-License-Identifier: Apache-2.0
#include "document/match/index.hpp"

#include <map>
#include <set>

#include "base/lists.hpp"
#include "document/match/likeness.hpp"

namespace cv::nick::match {
namespace {

constexpr const char* FUNCTION = "findDuplicates";

} // namespace

void DuplicateIndex::add(InputArray fingerprint)
{
    // Fewer bits are more often the same in two takes, and more often in two different pages.
    constexpr int KEY_BITS = 26;
    std::set<uint32_t> keys;
    for (const Landmark& landmark : decode(FUNCTION, format("fingerprints[%d]", pages_), fingerprint, false).landmarks)
        keys.insert(landmark.bits & ((1U << KEY_BITS) - 1));
    for (const uint32_t key : keys)
        entries_.push_back({key, pages_});
    pages_++;
}

std::vector<std::vector<int>> DuplicateIndex::findCandidates()
{
    // A key that many pages have, as those of a form do, counts for less, and only among neighbours in the list.
    constexpr std::ptrdiff_t NEIGHBOURS = 16;
    // A candidate shares three keys that no other page has, or many of any kind. A book's running head has about ten.
    constexpr float LEAST_WEIGHT = 1.4F;
    constexpr int MANY_KEYS = 20;
    constexpr size_t MOST_CANDIDATES = 6;
    constexpr float RUNNER_UP = 0.1F; // the least share of the likeliest page's weight
    std::vector<size_t> starts(pages_ + 1);
    for (const Entry& entry : entries_)
        starts[entry.page + 1]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const std::vector<uint32_t> keys = mapped(entries_, [](const Entry& entry) { return entry.key; });
    const auto isBefore = [](const Entry& a, const Entry& b) {
        return std::pair(a.key, a.page) < std::pair(b.key, b.page);
    };
    std::sort(entries_.begin(), entries_.end(), isBefore);

    std::vector<std::vector<int>> candidates(pages_);
    parallel_for_(Range(0, pages_), [&](const Range& share) {
        for (int page = share.start; page < share.end; page++)
        {
            std::map<int, std::pair<float, int>> votes; // their weight and their number
            for (size_t i = starts[page]; i < starts[page + 1]; i++)
            {
                const auto [first, last] =
                    std::equal_range(entries_.begin(), entries_.end(), Entry{keys[i], 0},
                                     [](const Entry& a, const Entry& b) { return a.key < b.key; });
                const auto own = std::lower_bound(first, last, Entry{keys[i], page}, isBefore);
                for (auto other = own - std::min(own - first, NEIGHBOURS); other < last && other - own <= NEIGHBOURS;
                     ++other)
                {
                    auto& [weight, count] = votes[other->page];
                    weight += 1 / static_cast<float>(last - first);
                    count++;
                }
            }
            std::vector<int>& best = candidates[page];
            for (const auto& [other, vote] : votes)
            {
                if (other != page && (vote.first >= LEAST_WEIGHT || vote.second >= MANY_KEYS))
                    best.push_back(other);
            }
            sortBy(best, [&](int other) { return -votes[other].first; });
            best.resize(std::min(best.size(), MOST_CANDIDATES));
            best = filtered(best, [&](int other) { return votes[other].first >= RUNNER_UP * votes[best[0]].first; });
        }
    });
    entries_ = {};
    return candidates;
}

std::vector<PageMatch> DuplicateIndex::findMatches(const Loader& load)
{
    const std::vector<std::vector<int>> candidates = findCandidates();
    DisjointSets groups(pages_);
    std::set<std::pair<int, int>> tried;
    std::vector<PageMatch> matches;
    // Every page's likeliest candidate goes first, so that most of the later ones are in its group already.
    for (size_t rank = 0; countIf(candidates, [=](const std::vector<int>& list) { return list.size() > rank; }) > 0;
         rank++)
    {
        std::vector<PageMatch> trials;
        for (int page = 0; page < pages_; page++)
        {
            const int other = rank < candidates[page].size() ? candidates[page][rank] : page;
            if (groups.find(page) != groups.find(other) && tried.insert(std::minmax(page, other)).second)
                trials.emplace_back(std::min(page, other), std::max(page, other), 0);
        }
        parallel_for_(Range(0, static_cast<int>(trials.size())), [&](const Range& share) {
            for (int i = share.start; i < share.end; i++)
                trials[i].score = matchFingerprints(load(trials[i].first), load(trials[i].second));
        });
        for (const PageMatch& match : filtered(trials, [](const PageMatch& trial) { return trial.score >= SAME_PAGE; }))
        {
            groups.join(match.first, match.second);
            matches.push_back(match);
        }
    }
    for (PageMatch& match : matches)
        match.group = groups.find(match.first);
    sortBy(matches, [](const PageMatch& match) { return std::tuple(match.group, match.first, match.second); });
    return matches;
}

} // namespace cv::nick::match
