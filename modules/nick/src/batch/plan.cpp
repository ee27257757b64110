// SPDX-License-Identifier: Apache-2.0
#include "batch/plan.hpp"

#include <map>

#include "batch/errors.hpp"
#include "batch/names.hpp"
#include "batch/paths.hpp"
#include "batch/worker.hpp"

namespace cv::nick::batch {
namespace {

void checkStandardOutput(const Settings& settings, const Plan& plan)
{
    if (plan.formats.size() > 1)
        throw UsageError("several formats cannot share standard output; give -o");
    if (plan.jobs.size() > 1 && plan.formats.front().code != FORMAT_TEXT)
        throw UsageError("several inputs can share standard output only as txt; give -o a folder");
    if (settings.resume)
        throw UsageError("--resume looks for the outputs that exist, so it needs -o");
}

void join(const Settings& settings, const Listing& listing, Plan& plan)
{
    if (!settings.output.empty() && !plan.toFile)
        throw UsageError("--join makes one document, so -o must name a file, such as book.pdf");
    if (!plan.formats.front().holdsPages())
        throw UsageError("--join needs a format that holds several pages, such as pdf or tif");
    if (settings.shards > 1)
        throw UsageError("--join makes one document, which shards cannot share");
    if (listing.inputs.empty())
        throw UsageError("there is no image or PDF to join");
    plan.jobs = {{listing.inputs, {}}};
    std::vector<Input>& inputs = plan.jobs.front().inputs;
    std::sort(inputs.begin(), inputs.end(), [](const Input& a, const Input& b) { return comesBefore(a.path, b.path); });
}

void checkPdfOptions(const Settings& settings, const Plan& plan)
{
    const WriterParams& pdf = settings.page.writing;
    if (!plan.wantsPdf() && (pdf.pdfa || pdf.upright))
        throw UsageError(std::string(pdf.pdfa ? "--pdfa" : "--upright") +
                         " concerns a PDF; add --format pdf, or give -o a .pdf");
}

void nameFiles(const fs::path& file, Plan& plan)
{
    for (const Format& format : plan.formats)
        plan.jobs.front().outputs.push_back(
            plan.formats.size() == 1 ? file : fs::path(file).replace_extension(format.extension));
}

void nameInFolder(const Settings& settings, const Listing& listing, Plan& plan)
{
    const fs::path folder = fs::u8path(settings.output);
    if (std::error_code missing; fs::exists(folder, missing) && !fs::is_directory(folder, missing))
        throw UsageError(folder.u8string() + " is a file, but these inputs need a folder");
    const std::vector<std::string> extensions =
        mapped(plan.formats, [](const Format& format) { return format.extension; });
    const auto counter = makeWorker(settings.page, settings.timeLimit);
    const std::vector<std::string> stems = chooseStems(listing.inputs, extensions, [&](const Input& input) {
        try
        {
            return !plan.formats.front().holdsPages() &&
                   (settings.page.splits || counter->survey(input.path.u8string()).pages > 1);
        }
        catch (const std::exception&)
        {
            return true; // it may open later, or in another shard
        }
    });
    for (size_t i = 0; i < stems.size(); i++)
    {
        for (const std::string& extension : extensions)
            plan.jobs[i].outputs.push_back(folder / fs::u8path(stems[i] + extension).make_preferred());
    }
}

/// A memory stick or a shared folder may ignore case, whatever the system usually does.
void checkCaseOfNames(const Plan& plan)
{
    std::map<std::string, fs::path> seen;
    for (const Job& job : plan.jobs)
    {
        const fs::path output = job.outputs.empty() ? fs::path() : job.outputs.front();
        const auto [other, isNew] =
            seen.try_emplace(toLowerCase(fs::path(output).replace_extension().u8string()), output);
        if (isNew || output.empty())
            continue;
        if (!ignoresCase(output))
            return;
        throw UsageError(other->second.u8string() + " and " + output.u8string() +
                         " would be one file there, since its file system ignores case; rename one of their inputs");
    }
}

void checkOutputs(const Settings& settings, const Listing& listing, const Plan& plan)
{
    const fs::path report =
        settings.report.empty() ? fs::path() : fs::absolute(fs::u8path(settings.report)).lexically_normal();
    plan.refuseToOverwrite<UsageError>(report);
    if (std::error_code missing; fs::is_directory(report, missing))
        throw UsageError(settings.report + " is a folder, but --report needs a file");
    if (report.filename() == RECORDS_NAME)
        throw UsageError("the report would overwrite the records for --resume");
    for (const Job& job : plan.jobs)
    {
        for (size_t i = 0; i < job.outputs.size(); i++)
        {
            const fs::path output = fs::absolute(job.outputs[i]);
            plan.refuseToOverwrite<UsageError>(job.outputs[i]);
            if (output.lexically_normal() == report)
                throw UsageError("the report would overwrite the output " + job.outputs[i].u8string());
            const auto folder = plan.formats[i].isText() ? std::nullopt : identify(output.parent_path());
            if (folder && listing.folders.count(*folder) != 0)
                throw UsageError("the output " + job.outputs[i].u8string() +
                                 " would lie among the inputs, and be taken for one next time; give -o another folder");
        }
    }
}

} // namespace

Plan makePlan(const Settings& settings)
{
    std::error_code missing;
    const fs::path output = fs::u8path(settings.output);
    Plan plan;
    plan.isOneFile = settings.inputs.size() == 1 && !fs::is_directory(fs::u8path(settings.inputs.front()), missing);
    const bool toFile = plan.toFile =
        (plan.isOneFile || settings.join) && output.has_extension() && !fs::is_directory(output, missing);
    plan.formats = chooseFormats(settings, toFile ? output : fs::path());
    checkPdfOptions(settings, plan);

    const Listing listing = listInputs(settings.inputs, toFile ? fs::path() : output);
    plan.otherFiles = listing.otherFiles;
    for (const Input& input : listing.inputs)
    {
        plan.jobs.push_back({{input}, {}});
        const fs::path path = input.path == "-" ? "/dev/stdin" : input.path;
        if (const auto identity = identify(path); identity && fs::is_regular_file(path, missing))
            plan.inputs.insert(*identity);
    }
    if (settings.join)
        join(settings, listing, plan);
    if (output.empty())
        checkStandardOutput(settings, plan);
    else if (toFile)
        nameFiles(output, plan);
    else
        nameInFolder(settings, listing, plan);
    checkOutputs(settings, listing, plan);
    checkCaseOfNames(plan);

    // In turn, and not in runs, since neighbours tend to cost alike.
    std::vector<Job> share;
    for (size_t i = settings.shard; i < plan.jobs.size(); i += settings.shards)
        share.push_back(std::move(plan.jobs[i]));
    plan.jobs = std::move(share);
    return plan;
}

} // namespace cv::nick::batch
