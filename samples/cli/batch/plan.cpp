// SPDX-License-Identifier: Apache-2.0
#include "batch/plan.hpp"

#include "batch/names.hpp"
#include "errors.hpp"
#include "pages/worker.hpp"

namespace cli {
namespace {

void checkStandardOutput(const Options& options, const Plan& plan)
{
    if (plan.formats.size() > 1)
        throw UsageError("several formats cannot share standard output; give -o");
    if (plan.jobs.size() > 1 && plan.formats.front().code != cv::nick::FORMAT_TEXT)
        throw UsageError("several inputs can share standard output only as txt; give -o a folder");
    if (options.resume)
        throw UsageError("--resume looks for the outputs that exist, so it needs -o");
}

void nameFiles(const fs::path& file, Plan& plan)
{
    for (const Format& format : plan.formats)
        plan.jobs.front().outputs.push_back(
            plan.formats.size() == 1 ? file : fs::path(file).replace_extension(format.extension));
}

void nameInFolder(const Options& options, const Listing& listing, Plan& plan)
{
    const fs::path folder = options.output;
    if (std::error_code missing; fs::exists(folder, missing) && !fs::is_directory(folder, missing))
        throw UsageError(folder.string() + " is a file, but these inputs need a folder");
    std::vector<std::string> extensions;
    for (const Format& format : plan.formats)
        extensions.push_back(format.extension);
    const auto counter = makeWorker(options.page, options.timeLimit);
    const std::vector<std::string> stems = chooseStems(listing.inputs, extensions, [&](const Input& input) {
        try
        {
            return !plan.formats.front().holdsPages() && counter->countPages(input.path.string()) > 1;
        }
        catch (const std::exception&)
        {
            return true; // it may open later, or in another shard
        }
    });
    for (size_t i = 0; i < stems.size(); i++)
    {
        for (const std::string& extension : extensions)
            plan.jobs[i].outputs.push_back(folder / (stems[i] + extension));
    }
}

void checkOutputs(const Options& options, const Listing& listing, const Plan& plan)
{
    const fs::path report = options.report.empty() ? fs::path() : fs::absolute(options.report).lexically_normal();
    plan.refuseToOverwrite<UsageError>(report);
    for (const Job& job : plan.jobs)
    {
        for (size_t i = 0; i < job.outputs.size(); i++)
        {
            const fs::path output = fs::absolute(job.outputs[i]);
            plan.refuseToOverwrite<UsageError>(job.outputs[i]);
            if (output.lexically_normal() == report)
                throw UsageError("the report would overwrite the output " + job.outputs[i].string());
            const auto folder = plan.formats[i].isText() ? std::nullopt : identify(output.parent_path());
            if (folder && listing.folders.count(*folder) != 0)
                throw UsageError("the output " + job.outputs[i].string() +
                                 " would lie among the inputs, and be taken for one next time; give -o another folder");
        }
    }
}

} // namespace

Plan makePlan(const Options& options)
{
    std::error_code missing;
    const fs::path output = options.output;
    Plan plan;
    plan.isOneFile = options.inputs.size() == 1 && !fs::is_directory(options.inputs.front(), missing);
    const bool toFile = plan.isOneFile && output.has_extension() && !fs::is_directory(output, missing);
    plan.formats = chooseFormats(options, toFile ? output : fs::path());

    const Listing listing = listInputs(options.inputs, toFile ? fs::path() : output);
    plan.otherFiles = listing.otherFiles;
    for (const Input& input : listing.inputs)
    {
        plan.jobs.push_back({input, {}});
        const fs::path path = input.path == "-" ? "/dev/stdin" : input.path;
        if (const auto identity = identify(path); identity && fs::is_regular_file(path, missing))
            plan.inputs.insert(*identity);
    }
    if (output.empty())
        checkStandardOutput(options, plan);
    else if (toFile)
        nameFiles(output, plan);
    else
        nameInFolder(options, listing, plan);
    checkOutputs(options, listing, plan);

    // In turn, and not in runs, since neighbours tend to cost alike.
    std::vector<Job> share;
    for (size_t i = options.shard; i < plan.jobs.size(); i += options.shards)
        share.push_back(std::move(plan.jobs[i]));
    plan.jobs = std::move(share);
    return plan;
}

} // namespace cli
