// SPDX-License-Identifier: Apache-2.0
#include "match/index.hpp"

#include <map>
#include <set>

#include "match/changes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"

namespace cv::nick::match {
namespace {

constexpr const char* FUNCTION = "findDuplicates";

using Pair = std::pair<int, int>;

/// Sets of many pages that have much in common, such as the copies of one form.
std::vector<std::vector<int>> familiesOf(const std::vector<std::vector<Candidate>>& candidates)
{
    // Pages that share MUCH keys are related, and MANY related pages are a family, which is indexed a second time.
    constexpr int MUCH = 30;
    constexpr size_t MANY = 6;
    DisjointSets sets(candidates.size());
    for (const int page : indices(candidates.size()))
    {
        for (const Candidate& other : candidates[page])
            sets.join(page, other.keys >= MUCH ? other.page : page);
    }
    return filtered(sets.sets(), [](const std::vector<int>& family) { return family.size() >= MANY; });
}

/// The copies of a form that one scanner has taken are each other's candidates, and so they make a family of their own.
std::vector<std::vector<int>> united(const std::vector<std::vector<int>>& families, const DuplicateIndex::Loader& load)
{
    const auto firstOf = [&](int family) { return decode(FUNCTION, "a fingerprint", load(families[family][0])); };
    KeyIndex index;
    for (const int family : indices(families.size()))
        index.add(firstOf(family).landmarks);
    const std::vector<std::vector<Candidate>> candidates = index.findCandidates();
    DisjointSets sets(families.size());
    for (const int family : indices(families.size()))
    {
        for (const Candidate& other : candidates[family])
        {
            if (sets.find(family) != sets.find(other.page) && registerPages(firstOf(family), firstOf(other.page)))
                sets.join(family, other.page);
        }
    }
    return mapped(sets.sets(), [&](const std::vector<int>& parts) {
        return joined(mapped(parts, [&](int i) { return families[i]; }));
    });
}

/// The candidates within a family, by their places in it. The printed form would dominate the keys and hide what has
/// been filled in. So each page is registered to the first, and indexed again without the ink that all of them share.
std::vector<std::vector<Candidate>> candidatesByEntries(const std::vector<int>& family,
                                                        const DuplicateIndex::Loader& load)
{
    constexpr int SAMPLES = 6, INK = 40, SLACK = 5;
    const auto fingerprintOf = [&](size_t i) { return decode(FUNCTION, "a fingerprint", load(family[i])); };
    const Fingerprint first = fingerprintOf(0);
    const auto laidOver = [&](size_t i) {
        const Fingerprint print = fingerprintOf(i);
        const std::optional<Registration> registration = registerPages(print, first);
        return registration ? registration->warp(print.ink, Rect(Point(), first.ink.size())) : Mat1b();
    };
    Mat1b form = dilated(first.ink > INK, 3);
    for (size_t sample = 1; sample < SAMPLES; sample++)
    {
        if (const Mat1b ink = laidOver(sample * family.size() / SAMPLES); !ink.empty())
            form &= dilated(ink > INK, 3);
    }
    form = dilated(form, SLACK);
    std::vector<std::vector<Landmark>> landmarks(family.size());
    inParallel(family.size(), [&](int i) {
        if (const Mat1b ink = laidOver(i); !ink.empty())
            landmarks[i] = findLandmarks(ink & ~form);
    });
    KeyIndex index;
    for (const std::vector<Landmark>& ofPage : landmarks)
        index.add(ofPage);
    return index.findCandidates();
}

/// For each page, those to compare it with, the likeliest first.
std::vector<std::vector<int>> trialsOf(const std::vector<std::vector<Candidate>>& candidates,
                                       const DuplicateIndex::Loader& load)
{
    constexpr size_t BY_ENTRIES = 2;
    std::vector<std::vector<int>> trials = mapped(candidates, [](const std::vector<Candidate>& list) {
        return mapped(list, [](const Candidate& other) { return other.page; });
    });
    for (const std::vector<int>& family : united(familiesOf(candidates), load))
    {
        const std::vector<std::vector<Candidate>> within = candidatesByEntries(family, load);
        for (const int i : indices(family.size()))
        {
            for (size_t rank = std::min(within[i].size(), BY_ENTRIES); rank-- > 0;)
                trials[family[i]].insert(trials[family[i]].begin(), family[within[i][rank].page]);
        }
    }
    return trials;
}

/// How steep its strokes are.
double sharpnessOf(const Mat& fingerprint)
{
    const Mat1b ink = decode(FUNCTION, "a fingerprint", fingerprint).ink;
    Mat bends;
    Laplacian(ink, bends, CV_16S);
    return norm(bends) / (norm(ink) + 1);
}

/** The groups that have been found so far. A blurred take may match two versions of a page, and must not link them. So
a group is only ever compared through its sharpest page, and in the end each of its pages has matched that one. */
class Groups
{
public:
    Groups(int pages, const DuplicateIndex::Loader& load, const std::function<bool(int, int)>& confirm)
        : load_(load), confirm_(confirm), sets_(pages), sharpest_(indices(pages)), sharpness_(pages)
    {}

    /// Compares the groups of these pairs, and joins those that are the same. Returns the pairs that are not.
    std::vector<Pair> compare(std::vector<Pair> pairs)
    {
        std::vector<Pair> misses;
        while (!pairs.empty())
        {
            std::set<int> busy;
            std::vector<Pair> asked, trials;
            for (const Pair& pair : std::exchange(pairs, {}))
            {
                const int one = sharpest_[sets_.find(pair.first)], other = sharpest_[sets_.find(pair.second)];
                if (one == other || scores_.count(std::minmax(one, other)) > 0)
                    continue;
                if (busy.count(one) + busy.count(other) > 0)
                {
                    pairs.push_back(pair);
                    continue;
                }
                busy.insert({one, other});
                asked.push_back(pair);
                trials.emplace_back(std::minmax(one, other));
            }
            judge(trials);
            for (const int i : indices(trials.size()))
            {
                const auto [one, other] = trials[i];
                if (scores_[trials[i]] == 0)
                {
                    misses.push_back(asked[i]);
                    continue;
                }
                sets_.join(one, other);
                sharpest_[sets_.find(one)] = sharpness_[other] > sharpness_[one] ? other : one;
            }
        }
        return misses;
    }

    std::vector<PageMatch> matches()
    {
        std::vector<PageMatch> found;
        for (std::vector<int> pages : sets_.sets())
        {
            sortBy(pages, [&](int page) { return -sharpness_[page]; });
            while (pages.size() > 1)
                pages = takeGroup(pages, found);
        }
        sortBy(found, [](const PageMatch& match) { return std::tuple(match.group, match.first, match.second); });
        return found;
    }

private:
    /// Adds the matches of the first page to `found`, and returns the pages that differ from it.
    std::vector<int> takeGroup(const std::vector<int>& pages, std::vector<PageMatch>& found)
    {
        const auto withFirst = [&](int page) { return Pair(std::minmax(pages[0], page)); };
        const std::vector<int> others(pages.begin() + 1, pages.end());
        const std::vector<Pair> pairs = mapped(others, withFirst);
        judge(filtered(pairs, [&](const Pair& pair) { return scores_.count(pair) == 0; }));
        const std::vector<Pair> same = filtered(pairs, [&](const Pair& pair) { return scores_[pair] > 0; });
        const int group = same.empty() ? 0 : std::min_element(same.begin(), same.end())->first;
        for (const Pair& pair : same)
            found.emplace_back(pair.first, pair.second, scores_[pair]).group = group;
        return filtered(others, [&](int page) { return scores_[withFirst(page)] == 0; });
    }

    void judge(const std::vector<Pair>& pairs)
    {
        std::vector<double> scores(pairs.size());
        inParallel(pairs.size(), [&](int i) {
            const auto [first, second] = pairs[i];
            const double score = matchFingerprints(load_(first), load_(second));
            if (confirm_ ? score >= NEARLY_SAME_PAGE && confirm_(first, second) : score >= SAME_PAGE)
                scores[i] = std::max(score, SAME_PAGE);
        });
        std::vector<int> unmeasured;
        for (const int i : indices(pairs.size()))
        {
            scores_[pairs[i]] = scores[i];
            for (const int page : {pairs[i].first, pairs[i].second})
            {
                if (scores[i] > 0 && sharpness_[page] == 0)
                    unmeasured.push_back(page);
            }
        }
        inParallel(unmeasured.size(), [&](int i) { sharpness_[unmeasured[i]] = sharpnessOf(load_(unmeasured[i])); });
    }

    const DuplicateIndex::Loader& load_;
    const std::function<bool(int, int)>& confirm_;
    DisjointSets sets_;
    std::vector<int> sharpest_;     ///< by the first page of each group
    std::vector<double> sharpness_; ///< of the pages that are in a group
    std::map<Pair, double> scores_; ///< of the pairs that have been compared; 0 if they are not the same
};

} // namespace

void DuplicateIndex::add(InputArray fingerprint)
{
    keys_.add(decode(FUNCTION, format("fingerprints[%d]", keys_.pages()), fingerprint, false).landmarks);
}

std::vector<PageMatch> DuplicateIndex::findMatches(const Loader& load, const std::function<bool(int, int)>& confirm)
{
    // A page is compared with no more candidates after this many have failed. More would find few pairs and take
    // longer.
    constexpr int MAX_MISSES = 3;
    const std::vector<std::vector<int>> candidates = trialsOf(keys_.findCandidates(), load);
    const int pages = keys_.pages();
    std::vector<int> misses(pages);
    Groups groups(pages, load, confirm);
    // Every page's likeliest candidate goes first, so that most of the later ones are in its group already.
    for (size_t rank = 0; countIf(candidates, [=](const std::vector<int>& list) { return list.size() > rank; }) > 0;
         rank++)
    {
        std::vector<Pair> pairs;
        for (int page = 0; page < pages; page++)
        {
            if (rank < candidates[page].size() && misses[page] < MAX_MISSES)
                pairs.emplace_back(page, candidates[page][rank]);
        }
        for (const auto& [page, other] : groups.compare(pairs))
            misses[page]++;
    }
    return groups.matches();
}

} // namespace cv::nick::match
