// SPDX-License-Identifier: Apache-2.0
// What a batch will read and write, settled and checked before any of it is done.
#pragma once

#include "batch/formats.hpp"
#include "batch/inputs.hpp"
#include "batch/settings.hpp"
#include "support/lists.hpp"

namespace cv::nick::batch {

struct Job
{
    std::vector<Input> inputs;     ///< one, unless they are joined
    std::vector<fs::path> outputs; ///< one for each of the agenda's formats; none for standard output

    std::vector<fs::path> inputPaths() const
    {
        return mapped(inputs, [](const Input& input) { return input.isStandardInput() ? "/dev/stdin" : input.path; });
    }
};

struct Agenda
{
    std::vector<Format> formats;
    std::vector<Job> jobs;     ///< of this shard
    std::set<Identity> inputs; ///< of all shards
    size_t otherFiles = 0;
    bool isOneFile = false; ///< the only argument is no folder
    bool toFile = false;    ///< OUT names a file, and not a folder

    std::vector<fs::path> inputPaths() const
    {
        return joined(mapped(jobs, [](const Job& job) { return job.inputPaths(); }));
    }

    bool wantsPdf() const
    {
        return countIf(formats, [](const Format& format) { return format.code == FORMAT_PDF; }) > 0;
    }

    size_t inputCount() const { return jobs.size() == 1 ? jobs.front().inputs.size() : jobs.size(); }

    bool isInput(const fs::path& path) const
    {
        const std::optional<Identity> identity = identify(path);
        return identity && inputs.count(*identity) != 0;
    }

    /// Throws a `Failure` if `path` is an input, under any name.
    template <class Failure>
    void refuseToOverwrite(const fs::path& path) const
    {
        if (isInput(path))
            throw Failure("the output " + path.u8string() + " would overwrite the input");
    }
};

/// An empty output is standard output. Throws UsageError.
Agenda makeAgenda(const Settings& settings);

} // namespace cv::nick::batch
