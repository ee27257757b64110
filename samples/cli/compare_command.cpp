// SPDX-License-Identifier: Apache-2.0
// nick compare.
#include <map>
#include <optional>

#include <opencv2/nick.hpp>

#include "base/text.hpp"
#include "batch/inputs.hpp"
#include "batch/paths.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "document/match/changes.hpp"

namespace cli {
namespace {

struct Comparison
{
    std::string name;
    std::vector<fs::path> results, truths;
    fs::path picture;
    std::optional<cv::nick::Evaluation> scores;
    std::string failure;
};

/// The path within the folder, without the extension, and without the _gt of the contests' truths.
std::string pairingName(const Input& input)
{
    const std::string name = fs::path(input.relative).replace_extension().string();
    const size_t start = name.rfind('_');
    const std::string ending = start == std::string::npos ? "" : cv::toLowerCase(name.substr(start));
    return ending == "_gt" || ending == "_estgt" ? name.substr(0, start) : name;
}

std::vector<Comparison> pairFolders(const Options& options)
{
    std::map<std::string, Comparison> byName;
    for (const Input& result : listInputs({options.inputs.front()}, options.output).inputs)
        byName[pairingName(result)].results.push_back(result.path);
    for (const Input& truth : listInputs({options.inputs.back()}, options.output).inputs)
        byName[pairingName(truth)].truths.push_back(truth.path);
    std::vector<Comparison> comparisons;
    for (auto& [name, comparison] : byName)
    {
        comparison.name = name;
        if (!options.output.empty())
            comparison.picture = fs::path(options.output) / (name + ".png");
        comparisons.push_back(comparison);
    }
    if (comparisons.empty())
        throw std::runtime_error("there is no image in either folder");
    return comparisons;
}

cv::Mat readOne(const std::vector<fs::path>& paths, const std::string& role)
{
    if (paths.size() != 1)
        throw std::runtime_error(paths.empty() ? "there is no " + role : "more than one " + role + " has this name");
    const auto reader = cv::nick::PageReader::create(paths.front().string());
    if (reader->pageCount() > 1)
        throw std::runtime_error(paths.front().string() + " has several pages, and compare takes one; split it first");
    cv::Mat image;
    reader->read(image);
    image.convertTo(image, CV_8U, image.depth() == CV_16U ? 1 / 257.0 : 1);
    return image;
}

void compare(Comparison& comparison, const std::set<std::optional<Identity>>& inputs, bool aligns)
{
    try
    {
        cv::Mat result = readOne(comparison.results, "result"), truth = readOne(comparison.truths, "truth");
        if (aligns && !cv::nick::match::reduceToChanges(result, truth))
            throw std::runtime_error("it cannot be aligned, since the two pictures do not show the same page");
        cv::Mat picture;
        comparison.scores = cv::nick::evaluate(
            result, truth, comparison.picture.empty() ? cv::noArray() : cv::_InputOutputArray(picture));
        if (comparison.picture.empty())
            return;
        if (const auto existing = identify(comparison.picture); existing && inputs.count(existing) != 0)
            throw std::runtime_error("the output " + comparison.picture.string() + " would overwrite the input");
        const auto writer = cv::nick::PageWriter::create(comparison.picture.string());
        makeFolderFor(comparison.picture);
        writer->addPage(picture);
        writer->close();
    }
    catch (const std::exception& error)
    {
        comparison.failure = describe(error, comparison.name);
    }
}

using Row = cv::Vec<double, 5>;

void printRow(const Row& row, const std::string& name)
{
    printResult(cv::format("%9.2f %9.2f %9.2f %9.2f %9.2f  %s\n", row[0], row[1], row[2], row[3], row[4],
                           escapeControls(name).c_str()));
}

} // namespace

ExitStatus runCompare(const Options& options)
{
    const std::string &result = options.inputs.front(), &truth = options.inputs.back();
    const bool folders = fs::is_directory(result);
    if (folders != fs::is_directory(truth) && fs::exists(result) && fs::exists(truth))
        throw UsageError("compare takes two images or two folders");
    std::vector<Comparison> comparisons{{result, {result}, {truth}, options.output, {}, {}}};
    if (folders)
        comparisons = pairFolders(options);
    std::set<std::optional<Identity>> inputs;
    for (const Comparison& comparison : comparisons)
    {
        for (const auto* paths : {&comparison.results, &comparison.truths})
            std::transform(paths->begin(), paths->end(), std::inserter(inputs, inputs.end()), identify);
    }
    cv::parallel_for_(cv::Range(0, static_cast<int>(comparisons.size())), [&](const cv::Range& share) {
        for (int i = share.start; i < share.end; i++)
            compare(comparisons[i], inputs, options.aligns);
    });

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
    if (folders && count > 0)
        printRow(total / count, cv::format("(mean of %d)", count));
    return status;
}

} // namespace cli
