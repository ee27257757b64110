// SPDX-License-Identifier: Apache-2.0
#include "batch/duplicates.hpp"

#include <future>

#include "batch/errors.hpp"
#include "batch/inputs.hpp"
#include "batch/json_lines.hpp"
#include "batch/worker.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

/// Two names of one file are no two copies: whoever deleted one might have none left.
std::vector<Input> distinctFiles(const std::vector<std::string>& arguments)
{
    std::set<Identity> seen;
    std::vector<Input> inputs = listInputs(arguments, {}).inputs;
    std::stable_partition(inputs.begin(), inputs.end(), [](const Input& input) {
        std::error_code missing;
        return !fs::is_symlink(input.path, missing);
    });
    return filtered(inputs, [&](const Input& input) {
        if (input.isStandardInput())
            throw UsageError("duplicates names files, so it cannot take standard input");
        const std::optional<Identity> identity = identify(input.path);
        return !identity || seen.insert(*identity).second;
    });
}

DisjointSets setsOf(const Duplicates& duplicates)
{
    DisjointSets sets(duplicates.pages.size());
    for (const PageMatch& match : duplicates.matches)
        sets.join(match.first, match.second);
    return sets;
}

/// Two groups are named as versions only once.
void keepOneVersionOfEachPair(Duplicates& found)
{
    DisjointSets sets = setsOf(found);
    std::set<std::pair<int, int>> seen;
    sortBy(found.versions, [](const Duplicates::Version& version) { return std::pair(version.first, version.second); });
    found.versions = filtered(found.versions, [&](const Duplicates::Version& version) {
        const int first = sets.find(version.first), second = sets.find(version.second);
        return first != second && seen.insert(std::minmax(first, second)).second;
    });
}

class Search
{
public:
    Search(const Settings& settings, const SearchEvents& events) : settings_(settings), events_(events)
    {
        settings_.page.device = "cpu";
        settings_.jobs = settings.jobs > 0 ? settings.jobs : getNumberOfCPUs();
    }

    Duplicates run(const std::vector<Input>& inputs)
    {
        const std::vector<Duplicates::Page> pages = pagesOf(inputs);
        const std::vector<Stored> stored = storeFingerprints(pages);
        const std::vector<int> read = filtered(indices(pages.size()), [&](int i) { return stored[i].size > 0; });
        const auto load = [&](int number) {
            if (isInterrupted())
                throw std::runtime_error("it was interrupted"); // parallel_for_ passes on no other kind of exception
            const Stored& place = stored[read[number]];
            Mat bytes(1, static_cast<int>(place.size), CV_8UC1);
            spool_.readAt(place.offset, bytes.ptr<char>(), place.size);
            return bytes;
        };
        setNumThreads(settings_.jobs);
        Duplicates found{mapped(read, [&](int i) { return pages[i]; }), {}};
        found.matches = findDuplicates(static_cast<int>(read.size()), load,
                                       [&](int first, int second) { return confirm(first, second, found); });
        if (isInterrupted())
            throw Interrupted();
        keepOneVersionOfEachPair(found);
        return found;
    }

private:
    struct Stored
    {
        uint64_t offset = 0;
        size_t size = 0;
    };

    /// Compares the pages themselves, and notes them if they are versions. Pages that fail are not the same.
    bool confirm(int first, int second, Duplicates& found)
    {
        const Duplicates::Page &one = found.pages[first], &other = found.pages[second];
        std::unique_lock lock(mutex_);
        if (idle_.empty())
            idle_.push_back(makeWorker(settings_.page, settings_.timeLimit));
        std::unique_ptr<Processor> worker = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        Comparison comparison;
        std::string failure;
        try
        {
            comparison = worker->compare({other.path, other.index}, {one.path, one.index});
        }
        catch (const std::exception& error)
        {
            failure = describe(error);
        }
        lock.lock();
        idle_.push_back(std::move(worker));
        if (!failure.empty() && !isInterrupted())
            events_.failed(one.name(), "it could not be compared with " + other.name() + ": " + failure);
        if (!comparison.changes.empty())
            found.versions.push_back({first, second, comparison.changes});
        return comparison.areAligned && comparison.changes.empty();
    }

    /// Shares the numbers up to `count` among the workers. One that fails is reported under its name.
    template <class Name, class Work>
    void forEach(size_t count, const Name& nameOf, const Work& work)
    {
        std::atomic<size_t> next = 0;
        const auto drive = [&] {
            const std::unique_ptr<Processor> worker = makeWorker(settings_.page, settings_.timeLimit);
            for (size_t i = next++; i < count && !isInterrupted(); i = next++)
            {
                try
                {
                    work(*worker, i);
                }
                catch (const SetupError&)
                {
                    next = count;
                    throw;
                }
                catch (const std::exception& error)
                {
                    const std::lock_guard lock(mutex_);
                    const auto [path, name] = nameOf(i);
                    events_.failed(name, describe(error, path));
                }
            }
        };
        std::vector<std::future<void>> threads = mapped(indices(std::min<size_t>(settings_.jobs, count)),
                                                        [&](int) { return std::async(std::launch::async, drive); });
        for (std::future<void>& thread : threads)
            thread.get();
        if (isInterrupted())
            throw Interrupted();
    }

    std::vector<Duplicates::Page> pagesOf(const std::vector<Input>& inputs)
    {
        std::vector<std::vector<Duplicates::Page>> pages(inputs.size());
        const auto nameOf = [&](size_t i) { return std::pair(inputs[i].path.u8string(), inputs[i].path.u8string()); };
        forEach(inputs.size(), nameOf, [&](Processor& worker, size_t i) {
            if (!inputs[i].problem.empty())
                throw std::runtime_error(inputs[i].problem);
            const std::string path = inputs[i].path.u8string();
            const int count = worker.inspect(path).pages;
            pages[i] = mapped(indices(count), [&](int index) { return Duplicates::Page{path, index, count > 1}; });
        });
        return joined(pages);
    }

    std::vector<Stored> storeFingerprints(const std::vector<Duplicates::Page>& pages)
    {
        std::vector<Stored> stored(pages.size());
        size_t done = 0;
        const auto nameOf = [&](size_t i) { return std::pair(pages[i].path, pages[i].name()); };
        forEach(pages.size(), nameOf, [&](Processor& worker, size_t i) {
            const Mat bytes = worker.process({pages[i].path, pages[i].index}).image;
            const std::lock_guard lock(mutex_);
            try
            {
                stored[i] = {spool_.size(), bytes.total()};
                spool_.append({bytes.ptr<char>(), bytes.total()});
            }
            catch (const std::system_error& error)
            {
                throw SetupError("cannot keep the fingerprints in the temporary folder, which TMPDIR chooses: " +
                                 error.code().message());
            }
            events_.progress(++done, pages.size());
        });
        return stored;
    }

    Settings settings_;
    const SearchEvents& events_;
    File spool_ = File::temporary();
    std::mutex mutex_;
    std::vector<std::unique_ptr<Processor>> idle_;
};

} // namespace

std::vector<std::vector<int>> Duplicates::groups() const
{
    return filtered(setsOf(*this).sets(), [](const std::vector<int>& group) { return group.size() > 1; });
}

std::string Duplicates::text() const
{
    std::string lines;
    for (const std::vector<int>& group : groups())
    {
        for (const int page : group)
            lines += escapeControls(pages[page].name()) + (page == group.back() ? '\n' : '\t');
    }
    return lines;
}

std::string Duplicates::versionsText() const
{
    std::string lines;
    for (const Version& version : versions)
    {
        lines += escapeControls(pages[version.first].name()) + '\t' + escapeControls(pages[version.second].name());
        for (const Rect& box : version.changes)
            lines += format("\t%d,%d,%d,%d", box.x, box.y, box.width, box.height);
        lines += '\n';
    }
    return lines;
}

std::string Duplicates::json() const
{
    const auto named = [&](int page) {
        return Json{{"path", storable(pages[page].path)}, {"page", pages[page].index + 1}};
    };
    Json all = Json::array(), pairs = Json::array();
    for (const Version& version : versions)
        pairs.push_back({{"pages", {named(version.first), named(version.second)}},
                         {"changes", mapped(version.changes, [](const Rect& box) {
                              return std::array{box.x, box.y, box.width, box.height};
                          })}});
    auto match = matches.begin();
    for (const std::vector<int>& group : groups())
    {
        Json& one = all.emplace_back();
        for (const int page : group)
            one["pages"].push_back(named(page));
        const auto placeOf = [&](int page) {
            return std::lower_bound(group.begin(), group.end(), page) - group.begin();
        };
        for (; match != matches.end() && match->group == group.front(); ++match)
            one["matches"].push_back({{"first", placeOf(match->first)},
                                      {"second", placeOf(match->second)},
                                      {"score", std::floor(1000 * match->score) / 1000}});
    }
    return Json{{"version", 1}, {"pages", pages.size()}, {"groups", all}, {"versions", pairs}}.dump(2) + '\n';
}

Duplicates searchForDuplicates(const Settings& settings, const SearchEvents& events)
{
    return Search(settings, events).run(distinctFiles(settings.inputs));
}

} // namespace cv::nick::batch
