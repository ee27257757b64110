// SPDX-License-Identifier: Apache-2.0
// nick compare.
#include <iostream>
#include <map>
#include <optional>
#include <regex>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/nick.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "images.hpp"

namespace fs = std::filesystem;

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

/// Pairs images by their path within the folder, without the extension, and without the _gt of the contests' truths.
std::vector<Comparison> pairFolders(const Options& options)
{
    std::map<std::string, Comparison> byName;
    for (const bool isTruth : {false, true})
    {
        const fs::path folder = isTruth ? options.truth : options.input;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        {
            // By extension too, so that a damaged image is reported and not passed over.
            if (!entry.is_regular_file() ||
                !(cv::haveImageWriter(entry.path().string()) || cv::haveImageReader(entry.path().string())))
                continue;
            static const std::regex suffix("_(est)?gt$", std::regex::icase);
            const std::string name =
                std::regex_replace(entry.path().lexically_relative(folder).replace_extension().string(), suffix, "");
            (isTruth ? byName[name].truths : byName[name].results).push_back(entry.path());
        }
    }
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
    try
    {
        cv::Mat image = readImage(paths.front().string());
        image.convertTo(image, CV_8U, image.depth() == CV_16U ? 1 / 257.0 : 1);
        return image;
    }
    catch (const std::exception& error)
    {
        throw std::runtime_error(paths.front().string() + ": " + describe(error));
    }
}

void compare(Comparison& comparison)
{
    try
    {
        const cv::Mat result = readOne(comparison.results, "result"), truth = readOne(comparison.truths, "truth");
        cv::Mat picture;
        comparison.scores = cv::nick::evaluate(
            result, truth, comparison.picture.empty() ? cv::noArray() : cv::_InputOutputArray(picture));
        if (comparison.picture.empty())
            return;
        for (const fs::path& input : {comparison.results.front(), comparison.truths.front()})
            refuseToOverwrite(input, comparison.picture);
        writeImage(comparison.picture, picture);
    }
    catch (const std::exception& error)
    {
        comparison.failure = describe(error);
    }
}

using Row = cv::Vec<double, 5>;

void printRow(const Row& row, const std::string& name)
{
    printResult(
        cv::format("%9.2f %9.2f %9.2f %9.2f %9.2f  %s\n", row[0], row[1], row[2], row[3], row[4], name.c_str()));
}

} // namespace

ExitStatus runCompare(const Options& options)
{
    const bool folders = fs::is_directory(options.input);
    if (folders != fs::is_directory(options.truth) && fs::exists(options.input) && fs::exists(options.truth))
        throw UsageError("compare takes two images or two folders");
    if (!folders && !options.output.empty())
        checkImageFormat(options.output);
    std::vector<Comparison> comparisons{{options.input, {options.input}, {options.truth}, options.output, {}, {}}};
    if (folders)
        comparisons = pairFolders(options);
    cv::parallel_for_(cv::Range(0, static_cast<int>(comparisons.size())), [&](const cv::Range& share) {
        for (int i = share.start; i < share.end; i++)
            compare(comparisons[i]);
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
            std::cerr << "nick: " << comparison.name << ": " << comparison.failure << '\n';
            status = INPUT_FAILED;
        }
    }
    if (folders && count > 0)
        printRow(total / count, cv::format("(mean of %d)", count));
    return status;
}

} // namespace cli
