// SPDX-License-Identifier: Apache-2.0
// nick threshold, nick binarize, nick straighten and nick ocr.
#include <algorithm>

#include "base/system/signals.hpp"
#include "batch/paths.hpp"
#include "batch/report.hpp"
#include "batch/scheduler.hpp"
#include "batch/worker.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "progress.hpp"

namespace cli {
namespace {

/// Has the devices measured once, before the workers compete for them. If the CPU always wins, they need no driver.
std::string settleDevice(const std::string& device, int workload)
{
    PageSettings settings;
    settings.device = device;
    const auto isUnmeasured = [](const cv::nick::DeviceInfo& one) {
        return one.index != cv::nick::DEVICE_CPU && one.secondsPerPixel == 0 && one.problem.empty();
    };
    const bool isAutomatic = device == "auto" && std::getenv("OPENCV_NICK_DEVICE") == nullptr;
    const auto devices = isAutomatic ? makeChooser(workload, device)->devices() : std::vector<cv::nick::DeviceInfo>();
    if (std::none_of(devices.begin(), devices.end(), isUnmeasured))
        return makeProcessor(settings)->alwaysUsesCpu(workload) ? "cpu" : device;
    try
    {
        // A driver that has never run a kernel may end the process that tries: PoCL does, if it finds no linker.
        return makeWorker(settings, 0)->alwaysUsesCpu(workload) ? "cpu" : device;
    }
    catch (const std::runtime_error& error)
    {
        printMessage("nick: the CPU does the work, since OpenCL could not be measured: " + describe(error));
        return "cpu";
    }
}

/// Leaves the output empty for standard output, and otherwise as a path that means the same once its folders exist.
void settleOutputs(Options& options)
{
    for (std::string* path : {&options.output, &options.report})
        *path = *path == "/dev/stdout" ? "-" : withoutDetours(*path).string();
    if (options.report == "-" && (options.output.empty() || options.output == "-" || isStream(options.output)))
        throw UsageError("the report and the results cannot share standard output");
    if (options.output != "-" && isStream(options.output))
        sendResultsTo(std::exchange(options.output, ""));
    if (options.output == "-")
        options.output.clear();
}

/// Prints the inputs' results in the inputs' order, with a form feed between them.
class OrderedPrinter
{
public:
    void add(const Outcome& outcome)
    {
        waiting_[outcome.job] = outcome.printed;
        for (; waiting_.count(next_) != 0; waiting_.erase(next_++))
        {
            if (const std::optional<std::string>& result = waiting_[next_])
                printResult(std::exchange(separator_, "\f") + *result);
        }
    }

private:
    std::map<size_t, std::optional<std::string>> waiting_;
    size_t next_ = 0;
    const char* separator_ = "";
};

/// Going on would do the work of every other page, only to lose it.
void stopIfDiskIsFull(const Outcome& outcome)
{
    for (const std::error_code cause :
         {std::error_code(ENOSPC, std::generic_category()), {EDQUOT, std::generic_category()}})
    {
        if (outcome.error.find("cannot write it: " + cause.message()) != std::string::npos)
            throw SetupError("the disk is full; make room, and run the same command with --resume");
    }
}

} // namespace

ExitStatus runPages(const Options& given)
{
    Options options = given;
    options.jobs = given.jobs > 0 ? given.jobs : cv::getNumberOfCPUs();
    options.page.device = settleDevice(given.page.device, workloadOf(given.page));
    settleOutputs(options);
    const Plan plan = makePlan(options);
    options.page.wantsPdf = countIf(plan.formats, [](const Format& format) { return format.code == FORMAT_PDF; }) > 0;
    options.page.wantsText = countIf(plan.formats, [](const Format& format) { return format.isText(); }) > 0;
    std::optional<Report> report;
    if (!options.report.empty() && options.report != "-")
        report.emplace(options.report, options.resume);

    Progress progress(plan, options.quiet);
    OrderedPrinter printer;
    const auto inputDone = [&](const Outcome& outcome) {
        if (plan.jobs[outcome.job].outputs.empty() && (!options.join || outcome.printed))
            printer.add(outcome);
        progress.inputDone(outcome);
        if (report)
            report->add(outcome);
        else if (options.report == "-")
            printResult(reportLine(outcome));
        stopIfDiskIsFull(outcome);
    };
    catchInterruptions();
    runBatch(options, plan, {[&](size_t job, double share) { progress.pageDone(job, share); }, inputDone});
    progress.printSummary();
    if (report)
        report->finish();
    return progress.count(Status::FAILED) > 0 ? INPUT_FAILED : ALL_DONE;
}

} // namespace cli
