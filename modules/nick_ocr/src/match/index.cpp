// SPDX-License-Identifier: Apache-2.0
#include "match/index.hpp"

#include <set>

#include "match/registration.hpp"
#include "match/similarity.hpp"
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

} // namespace

void DuplicateIndex::add(InputArray fingerprint)
{
    keys_.add(decode(FUNCTION, format("fingerprints[%d]", keys_.pages()), fingerprint, false).landmarks);
}

std::vector<PageMatch> DuplicateIndex::findMatches(const Loader& load)
{
    // A page is compared with no more candidates after this many have failed. More would find few pairs and take
    // longer.
    constexpr int MAX_MISSES = 3;
    const std::vector<std::vector<int>> candidates = trialsOf(keys_.findCandidates(), load);
    const int pages = keys_.pages();
    std::vector<int> misses(pages);
    DisjointSets groups(pages);
    std::set<std::pair<int, int>> tried;
    std::vector<PageMatch> matches;
    // Every page's likeliest candidate goes first, so that most of the later ones are in its group already.
    for (size_t rank = 0; countIf(candidates, [=](const std::vector<int>& list) { return list.size() > rank; }) > 0;
         rank++)
    {
        std::vector<PageMatch> trials;
        for (int page = 0; page < pages; page++)
        {
            const int other =
                rank < candidates[page].size() && misses[page] < MAX_MISSES ? candidates[page][rank] : page;
            if (groups.find(page) != groups.find(other) && tried.insert(std::minmax(page, other)).second)
                trials.emplace_back(std::min(page, other), std::max(page, other), 0).group =
                    page; // borrowed for the page whose candidate it is
        }
        parallel_for_(Range(0, static_cast<int>(trials.size())), [&](const Range& share) {
            for (int i = share.start; i < share.end; i++)
                trials[i].score = matchFingerprints(load(trials[i].first), load(trials[i].second));
        });
        for (const PageMatch& trial : trials)
        {
            if (trial.score >= SAME_PAGE)
            {
                groups.join(trial.first, trial.second);
                matches.push_back(trial);
                continue;
            }
            misses[trial.group]++;
        }
    }
    for (PageMatch& match : matches)
        match.group = groups.find(match.first);
    sortBy(matches, [](const PageMatch& match) { return std::tuple(match.group, match.first, match.second); });
    return matches;
}

} // namespace cv::nick::match
