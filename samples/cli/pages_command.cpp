// SPDX-License-Identifier: Apache-2.0
// nick threshold, nick binarize, nick straighten and nick ocr.
#include "batch/run.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "progress.hpp"

namespace cli {

ExitStatus runPages(const Options& options)
{
    Run run(options);
    if (!run.stream().empty())
        sendResultsTo(run.stream());
    Progress progress(run.agenda(), options.quiet);
    run.execute({[&](size_t job, double share) { progress.pageDone(job, share); },
                 [&](const Outcome& outcome) { progress.inputDone(outcome); },
                 [](const std::string& line) { printMessage("nick: " + line); }},
                printResult);
    progress.printSummary();
    return progress.count(Status::FAILED) > 0 ? INPUT_FAILED : ALL_DONE;
}

} // namespace cli
