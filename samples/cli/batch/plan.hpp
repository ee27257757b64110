// SPDX-License-Identifier: Apache-2.0
// What a batch will read and write, settled and checked before any of it is done.
#pragma once

#include "batch/formats.hpp"
#include "batch/inputs.hpp"
#include "options.hpp"

namespace cli {

struct Job
{
    Input input;
    std::vector<fs::path> outputs; ///< one for each of the plan's formats; none for standard output
};

struct Plan
{
    std::vector<Format> formats;
    std::vector<Job> jobs;     ///< of this shard
    std::set<Identity> inputs; ///< of all shards
    size_t otherFiles = 0;
    bool isOneFile = false; ///< the only argument is no folder

    /// Throws a `Failure` if `path` is an input, under any name.
    template <class Failure>
    void refuseToOverwrite(const fs::path& path) const
    {
        if (const auto identity = identify(path); identity && inputs.count(*identity) != 0)
            throw Failure("the output " + path.string() + " would overwrite the input");
    }
};

/// An empty output is standard output. Throws UsageError.
Plan makePlan(const Options& options);

} // namespace cli
