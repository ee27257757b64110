// SPDX-License-Identifier: Apache-2.0
#include "batch/agenda.hpp"

#include <map>

#include "batch/errors.hpp"
#include "batch/names.hpp"
#include "batch/paths.hpp"
#include "batch/worker.hpp"

namespace cv::nick::batch {
namespace {

void checkStandardOutput(const Settings& settings, const Agenda& agenda)
{
    if (agenda.formats.size() > 1)
        throw UsageError("several formats cannot share standard output; give -o");
    if (agenda.jobs.size() > 1 && agenda.formats.front().code != FORMAT_TEXT)
        throw UsageError("several inputs can share standard output only as txt; give -o a folder");
    if (settings.resume)
        throw UsageError("--resume looks for the outputs that exist, so it needs -o");
}

void join(const Settings& settings, const Listing& listing, Agenda& agenda)
{
    if (!settings.output.empty() && !agenda.toFile)
        throw UsageError("--join makes one document, so -o must name a file, such as book.pdf");
    if (!agenda.formats.front().holdsPages())
        throw UsageError("--join needs a format that holds several pages, such as pdf or tif");
    if (settings.shards > 1)
        throw UsageError("--join makes one document, which shards cannot share");
    if (listing.inputs.empty())
        throw UsageError("there is no image or PDF to join");
    agenda.jobs = {{listing.inputs, {}}};
    std::vector<Input>& inputs = agenda.jobs.front().inputs;
    std::sort(inputs.begin(), inputs.end(), [](const Input& a, const Input& b) { return comesBefore(a.path, b.path); });
}

void checkPdfOptions(const Settings& settings, const Agenda& agenda)
{
    const WriterParams& pdf = settings.page.writing;
    if (!agenda.wantsPdf() && (pdf.pdfa || pdf.upright))
        throw UsageError(std::string(pdf.pdfa ? "--pdfa" : "--upright") +
                         " concerns a PDF; add --format pdf, or give -o a .pdf");
}

void nameFiles(const fs::path& file, Agenda& agenda)
{
    for (const Format& format : agenda.formats)
        agenda.jobs.front().outputs.push_back(
            agenda.formats.size() == 1 ? file : fs::path(file).replace_extension(format.extension));
}

void nameInFolder(const Settings& settings, const Listing& listing, Agenda& agenda)
{
    const fs::path folder = fs::u8path(settings.output);
    if (std::error_code missing; fs::exists(folder, missing) && !fs::is_directory(folder, missing))
        throw UsageError(folder.u8string() + " is a file, but these inputs need a folder");
    const std::vector<std::string> extensions =
        mapped(agenda.formats, [](const Format& format) { return format.extension; });
    const auto counter = makeWorker(settings.page, settings.timeLimit);
    const std::vector<std::string> stems = chooseStems(listing.inputs, extensions, [&](const Input& input) {
        try
        {
            const std::string path = input.path.u8string();
            return !agenda.formats.front().holdsPages() &&
                   (settings.page.splits || counter->inspect(path).pages > 1 ||
                    (settings.page.straightens && counter->countParts({path}) > 1));
        }
        catch (const std::exception&)
        {
            return true; // it may open later, or in another shard
        }
    });
    for (size_t i = 0; i < stems.size(); i++)
    {
        for (const std::string& extension : extensions)
            agenda.jobs[i].outputs.push_back(folder / fs::u8path(stems[i] + extension).make_preferred());
    }
}

/// A memory stick or a shared folder may ignore case, whatever the system usually does.
void checkCaseOfNames(const Agenda& agenda)
{
    std::map<std::string, fs::path> seen;
    for (const Job& job : agenda.jobs)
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

void checkOutputs(const Settings& settings, const Listing& listing, const Agenda& agenda)
{
    const fs::path report =
        settings.report.empty() ? fs::path() : fs::absolute(fs::u8path(settings.report)).lexically_normal();
    agenda.refuseToOverwrite<UsageError>(report);
    if (std::error_code missing; fs::is_directory(report, missing))
        throw UsageError(settings.report + " is a folder, but --report needs a file");
    if (report.filename() == RECORDS_NAME)
        throw UsageError("the report would overwrite the records for --resume");
    for (const Job& job : agenda.jobs)
    {
        for (size_t i = 0; i < job.outputs.size(); i++)
        {
            const fs::path output = fs::absolute(job.outputs[i]);
            agenda.refuseToOverwrite<UsageError>(job.outputs[i]);
            if (output.lexically_normal() == report)
                throw UsageError("the report would overwrite the output " + job.outputs[i].u8string());
            const auto folder = agenda.formats[i].isText() ? std::nullopt : identify(output.parent_path());
            if (folder && listing.folders.count(*folder) != 0)
                throw UsageError("the output " + job.outputs[i].u8string() +
                                 " would lie among the inputs, and be taken for one next time; give -o another folder");
        }
    }
}

} // namespace

Agenda makeAgenda(const Settings& settings)
{
    std::error_code missing;
    const fs::path output = fs::u8path(settings.output);
    Agenda agenda;
    agenda.isOneFile = settings.inputs.size() == 1 && !fs::is_directory(fs::u8path(settings.inputs.front()), missing);
    const bool toFile = agenda.toFile =
        (agenda.isOneFile || settings.join) && output.has_extension() && !fs::is_directory(output, missing);
    agenda.formats = chooseFormats(settings, toFile ? output : fs::path());
    checkPdfOptions(settings, agenda);

    const Listing listing = listInputs(settings.inputs, toFile ? fs::path() : output);
    agenda.otherFiles = listing.otherFiles;
    for (const Input& input : listing.inputs)
    {
        agenda.jobs.push_back({{input}, {}});
        const fs::path path = input.path == "-" ? "/dev/stdin" : input.path;
        if (const auto identity = identify(path); identity && fs::is_regular_file(path, missing))
            agenda.inputs.insert(*identity);
    }
    if (settings.join)
        join(settings, listing, agenda);
    if (output.empty())
        checkStandardOutput(settings, agenda);
    else if (toFile)
        nameFiles(output, agenda);
    else
        nameInFolder(settings, listing, agenda);
    checkOutputs(settings, listing, agenda);
    checkCaseOfNames(agenda);

    // In turn, and not in runs, since neighbours tend to cost alike.
    std::vector<Job> share;
    for (size_t i = settings.shard; i < agenda.jobs.size(); i += settings.shards)
        share.push_back(std::move(agenda.jobs[i]));
    agenda.jobs = std::move(share);
    return agenda;
}

} // namespace cv::nick::batch
