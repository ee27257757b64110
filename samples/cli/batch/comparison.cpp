// SPDX-License-Identifier: Apache-2.0
#include "batch/comparison.hpp"

#include <map>

#include "batch/changes.hpp"
#include "batch/errors.hpp"
#include "batch/inputs.hpp"
#include "batch/paths.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick::batch {
namespace {

/// The path within the folder, without the extension, and without the _gt of the contests' truths.
std::string pairingName(const Input& input)
{
    const std::string name = fs::path(input.relative).replace_extension().u8string();
    const size_t start = name.rfind('_');
    const std::string ending = start == std::string::npos ? "" : toLowerCase(name.substr(start));
    return ending == "_gt" || ending == "_estgt" ? name.substr(0, start) : name;
}

std::vector<Comparison> pairFolders(const std::string& results, const std::string& truths, const fs::path& pictures)
{
    std::map<std::string, Comparison> byName;
    for (const Input& result : listInputs({results}, pictures).inputs)
        byName[pairingName(result)].results.push_back(result.path);
    for (const Input& truth : listInputs({truths}, pictures).inputs)
        byName[pairingName(truth)].truths.push_back(truth.path);
    std::vector<Comparison> comparisons;
    for (auto& [name, comparison] : byName)
    {
        comparison.name = name;
        if (!pictures.empty())
            comparison.picture = pictures / fs::u8path(name + ".png");
        comparisons.push_back(comparison);
    }
    if (comparisons.empty())
        throw std::runtime_error("there is no image in either folder");
    return comparisons;
}

Mat readOne(const std::vector<fs::path>& paths, const std::string& role)
{
    if (paths.size() != 1)
        throw std::runtime_error(paths.empty() ? "there is no " + role : "more than one " + role + " has this name");
    const auto reader = PageReader::create(paths.front().u8string());
    if (reader->pageCount() > 1)
        throw std::runtime_error(paths.front().u8string() +
                                 " has several pages, and compare takes one; split it first");
    Mat image;
    reader->read(image);
    image.convertTo(image, CV_8U, image.depth() == CV_16U ? 1 / 257.0 : 1);
    return image;
}

void compare(Comparison& comparison, const std::set<std::optional<Identity>>& inputs, bool aligns)
{
    try
    {
        Mat result = readOne(comparison.results, "result"), truth = readOne(comparison.truths, "truth");
        if (aligns && !reduceToChanges(result, truth))
            throw std::runtime_error("it cannot be aligned, since the two pictures do not show the same page");
        Mat picture;
        comparison.scores =
            evaluate(result, truth, comparison.picture.empty() ? noArray() : _InputOutputArray(picture));
        if (comparison.picture.empty())
            return;
        if (const auto existing = identify(comparison.picture); existing && inputs.count(existing) != 0)
            throw std::runtime_error("the output " + comparison.picture.u8string() + " would overwrite the input");
        const auto writer = PageWriter::create(comparison.picture.u8string());
        writer->restrictTo(comparison.results.front().u8string());
        writer->restrictTo(comparison.truths.front().u8string());
        makeFolderFor(comparison.picture);
        writer->addPage(picture);
        writer->close();
    }
    catch (const std::exception& error)
    {
        comparison.failure = describe(error, comparison.name);
    }
}

} // namespace

std::vector<Comparison> compareImages(const std::string& result, const std::string& truth, const fs::path& pictures,
                                      bool aligns)
{
    const fs::path resultPath = fs::u8path(result), truthPath = fs::u8path(truth);
    const bool folders = fs::is_directory(resultPath);
    if (folders != fs::is_directory(truthPath) && fs::exists(resultPath) && fs::exists(truthPath))
        throw UsageError("compare takes two images or two folders");
    std::vector<Comparison> comparisons{{result, {resultPath}, {truthPath}, pictures, {}, {}}};
    if (folders)
        comparisons = pairFolders(result, truth, pictures);
    std::set<std::optional<Identity>> inputs;
    for (const Comparison& comparison : comparisons)
    {
        for (const auto* paths : {&comparison.results, &comparison.truths})
            std::transform(paths->begin(), paths->end(), std::inserter(inputs, inputs.end()), identify);
    }
    parallel_for_(Range(0, static_cast<int>(comparisons.size())), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
            compare(comparisons[i], inputs, aligns);
    });
    return comparisons;
}

} // namespace cv::nick::batch
