// SPDX-License-Identifier: Apache-2.0
// nick duplicates.
#include "batch/duplicates.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "system/signals.hpp"
#include "system/terminal.hpp"

namespace cli {

ExitStatus runDuplicates(const Options& options)
try
{
    const bool showsProgress = !options.quiet && terminalWidth() > 0;
    bool hasFailed = false;
    const auto failed = [&](const std::string& page, const std::string& cause) {
        hasFailed = true;
        printMessage("nick: " + page + ": " + cause);
    };
    const auto progress = [&](size_t done, size_t all) {
        if (showsProgress)
            showStatus(done < all ? cv::format("%zu of %zu pages", done, all) : "comparing");
    };
    catchInterruptions();
    const Duplicates duplicates = searchForDuplicates(options, {progress, failed});
    printResult(options.printsJson       ? duplicates.json()
                : options.printsVersions ? duplicates.versionsText()
                                         : duplicates.text());
    if (!options.quiet)
        printMessage(cv::format("nick: pages compared: %zu; groups of duplicates: %zu; pairs of versions: %zu",
                                duplicates.pages.size(), duplicates.groups().size(), duplicates.versions.size()));
    return hasFailed ? INPUT_FAILED : ALL_DONE;
}
catch (const Interrupted&)
{
    showStatus("");
    return INPUT_FAILED;
}

} // namespace cli
