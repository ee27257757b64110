// SPDX-License-Identifier: Apache-2.0
#include "batch/run.hpp"

#include <algorithm>
#include <array>

#include "batch/errors.hpp"
#include "batch/paths.hpp"
#include "batch/processor.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

/// Prints the inputs' results in the inputs' order, with a form feed between them.
class OrderedPrinter
{
public:
    void add(const Outcome& outcome, const Run::Print& print)
    {
        waiting_[outcome.job] = outcome.printed;
        for (; waiting_.count(next_) != 0; waiting_.erase(next_++))
        {
            if (const std::optional<std::string>& result = waiting_[next_])
                print(std::exchange(separator_, "\f") + *result);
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
#ifdef EDQUOT
    constexpr std::array CAUSES{ENOSPC, EDQUOT};
#else
    constexpr std::array CAUSES{ENOSPC};
#endif
    for (const int cause : CAUSES)
    {
        if (outcome.error.find("cannot write it: " + std::generic_category().message(cause)) != std::string::npos)
            throw SetupError("the disk is full; make room, and run the same command with --resume");
    }
}

} // namespace

Run::Run(Settings settings) : settings_(std::move(settings))
{
    PageSettings& page = settings_.page;
    if (settings_.jobs == 0)
        settings_.jobs = getNumberOfCPUs();
    if (!leavesDeviceOpen(page))
        makeChooser(workloadOf(page), page.device); // it refuses a device that does not exist
    resolveOutputs();
    agenda_ = makeAgenda(settings_);
    page.wantsPdf = agenda_.wantsPdf();
    page.wantsText = countIf(agenda_.formats, [](const Format& format) { return format.isText(); }) > 0;
    if (!settings_.report.empty() && settings_.report != "-")
        report_.emplace(fs::u8path(settings_.report), settings_.resume, agenda_.inputPaths());
}

/// Leaves the output empty if it is printed, and otherwise as a path that means the same once its folders exist.
void Run::resolveOutputs()
{
    std::string& output = settings_.output;
    for (std::string* path : {&output, &settings_.report})
        *path = *path == "/dev/stdout" ? "-" : withoutDotParts(fs::u8path(*path)).u8string();
    if (output == "-")
        output.clear();
    if (isStream(fs::u8path(output)))
        stream_ = std::exchange(output, "");
    if (settings_.report == "-" && output.empty())
        throw UsageError("the report and the results cannot share standard output");
}

void Run::execute(const BatchEvents& events, const Print& print)
{
    OrderedPrinter printer;
    const auto inputDone = [&](const Outcome& outcome) {
        if (agenda_.jobs[outcome.job].outputs.empty() && (!settings_.join || outcome.printed))
            printer.add(outcome, print);
        events.inputDone(outcome);
        if (report_)
            report_->add(outcome);
        else if (settings_.report == "-")
            print(reportLine(outcome));
        stopIfDiskIsFull(outcome);
    };
    catchInterruptions();
    runBatch(settings_, agenda_, {events.pageDone, inputDone, events.say});
    if (report_)
        report_->finish();
}

} // namespace cv::nick::batch
