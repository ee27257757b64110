// SPDX-License-Identifier: Apache-2.0
#include "match/index.hpp"

#include <set>

#include "match/changes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

constexpr const char* FUNCTION = "findDuplicates";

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
    parallel_for_(Range(0, static_cast<int>(family.size())), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
        {
            if (const Mat1b ink = laidOver(i); !ink.empty())
                landmarks[i] = findLandmarks(ink & ~form);
        }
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
a group is only ever compared through its sharpest page. */
class Groups
{
public:
    Groups(int pages, const DuplicateIndex::Loader& load, const std::function<bool(int, int)>& confirm)
        : load_(load), confirm_(confirm), sets_(pages), sharpest_(indices(pages))
    {}

    /// Compares the groups of these pairs, and joins those that are the same. Returns the pairs that are not.
    std::vector<std::pair<int, int>> compare(std::vector<std::pair<int, int>> pairs)
    {
        std::vector<std::pair<int, int>> misses;
        while (!pairs.empty())
        {
            std::set<int> busy;
            std::vector<Trial> trials;
            for (const auto& pair : std::exchange(pairs, {}))
            {
                const int one = sharpest_[sets_.find(pair.first)], other = sharpest_[sets_.find(pair.second)];
                if (one == other || tried_.count(std::minmax(one, other)) > 0)
                    continue;
                if (busy.count(one) + busy.count(other) > 0)
                {
                    pairs.push_back(pair);
                    continue;
                }
                busy.insert({one, other});
                tried_.insert(std::minmax(one, other));
                trials.push_back({pair, {std::min(one, other), std::max(one, other), 0}});
            }
            parallel_for_(Range(0, static_cast<int>(trials.size())), [&](const Range& share) {
                std::for_each(&trials[share.start], &trials[share.end - 1] + 1, [&](Trial& trial) { judge(trial); });
            });
            for (const Trial& trial : trials)
            {
                if (trial.sharper < 0)
                {
                    misses.push_back(trial.pair);
                    continue;
                }
                sets_.join(trial.match.first, trial.match.second);
                sharpest_[sets_.find(trial.sharper)] = trial.sharper;
                matches_.push_back(trial.match);
            }
        }
        return misses;
    }

    std::vector<PageMatch> matches()
    {
        for (PageMatch& match : matches_)
            match.group = sets_.find(match.first);
        sortBy(matches_, [](const PageMatch& match) { return std::tuple(match.group, match.first, match.second); });
        return matches_;
    }

private:
    struct Trial
    {
        std::pair<int, int> pair;
        PageMatch match;
        int sharper = -1; ///< of its two pages, if they are the same
    };

    void judge(Trial& trial) const
    {
        PageMatch& match = trial.match;
        const Mat first = load_(match.first), second = load_(match.second);
        match.score = matchFingerprints(first, second);
        if (confirm_ ? match.score < NEARLY_SAME_PAGE || !confirm_(match.first, match.second) : match.score < SAME_PAGE)
            return;
        match.score = std::max(match.score, SAME_PAGE);
        trial.sharper = sharpnessOf(second) > sharpnessOf(first) ? match.second : match.first;
    }

    const DuplicateIndex::Loader& load_;
    const std::function<bool(int, int)>& confirm_;
    DisjointSets sets_;
    std::vector<int> sharpest_; ///< by the first page of each group
    std::set<std::pair<int, int>> tried_;
    std::vector<PageMatch> matches_;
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
        std::vector<std::pair<int, int>> pairs;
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
