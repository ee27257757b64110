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
        return {mapped(read, [&](int i) { return pages[i]; }),
                nick::findDuplicates(static_cast<int>(read.size()), load)};
    }

private:
    struct Stored
    {
        uint64_t offset = 0;
        size_t size = 0;
    };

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
};

} // namespace

std::vector<std::vector<int>> Duplicates::groups() const
{
    DisjointSets sets(pages.size());
    for (const PageMatch& match : matches)
        sets.join(match.first, match.second);
    return filtered(sets.sets(), [](const std::vector<int>& group) { return group.size() > 1; });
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

std::string Duplicates::json() const
{
    Json all = Json::array();
    auto match = matches.begin();
    for (const std::vector<int>& group : groups())
    {
        Json& one = all.emplace_back();
        for (const int page : group)
            one["pages"].push_back({{"path", storable(pages[page].path)}, {"page", pages[page].index + 1}});
        const auto placeOf = [&](int page) {
            return std::lower_bound(group.begin(), group.end(), page) - group.begin();
        };
        for (; match != matches.end() && match->group == group.front(); ++match)
            one["matches"].push_back({{"first", placeOf(match->first)},
                                      {"second", placeOf(match->second)},
                                      {"score", std::floor(1000 * match->score) / 1000}});
    }
    return Json{{"version", 1}, {"pages", pages.size()}, {"groups", all}}.dump(2) + '\n';
}

Duplicates searchForDuplicates(const Settings& settings, const SearchEvents& events)
{
    return Search(settings, events).run(distinctFiles(settings.inputs));
}

} // namespace cv::nick::batch
