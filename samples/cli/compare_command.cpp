// SPDX-License-Identifier: Apache-2.0
// nick compare.
#include "batch/comparison.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "support/text/text.hpp"

namespace cli {
namespace {

using Row = cv::Vec<double, 5>;

void printRow(const Row& row, const std::string& name)
{
    printResult(cv::format("%9.2f %9.2f %9.2f %9.2f %9.2f  %s\n", row[0], row[1], row[2], row[3], row[4],
                           escapeControls(name).c_str()));
}

} // namespace

ExitStatus runCompare(const Options& options)
{
    const std::vector<Comparison> comparisons =
        compareImages(options.inputs.front(), options.inputs.back(), fs::u8path(options.output), options.aligns);
    ExitStatus status = ALL_DONE;
    Row total;
    int count = 0;
    for (const Comparison& comparison : comparisons)
    {
        if (const auto& scores = comparison.scores)
        {
            if (count++ == 0)
                printResult("F-measure precision    recall      PSNR       DRD  image\n");
            const Row row(scores->fMeasure, scores->precision, scores->recall, scores->psnr, scores->drd);
            printRow(row, comparison.name);
            total += row;
        }
        if (!comparison.failure.empty())
        {
            printMessage("nick: " + comparison.name + ": " + comparison.failure);
            status = INPUT_FAILED;
        }
    }
    if (fs::is_directory(fs::u8path(options.inputs.front())) && count > 0)
        printRow(total / count, cv::format("(mean of %d)", count));
    return status;
}

} // namespace cli
