// SPDX-License-Identifier: Apache-2.0
// nick ocr.
#include <algorithm>
#include <map>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "images.hpp"

namespace fs = std::filesystem;

namespace cli {
namespace {

/// The file for each format; an empty path is standard output.
std::map<std::string, fs::path> planOutputs(const Options& options)
{
    const fs::path output = options.output;
    const bool isFile = output.has_extension() && !fs::is_directory(output);
    std::vector<std::string> formats = options.formats;
    if (formats.empty())
    {
        const std::string named = !isFile                        ? ""
                                  : output.extension() == ".xml" ? "alto"
                                                                 : output.extension().string().substr(1);
        formats = {outputFormats().count(named) != 0 ? named : "txt"};
    }
    if (output.empty() && formats.size() > 1)
        throw UsageError("several formats cannot share standard output; give -o");
    std::map<std::string, fs::path> outputs;
    for (const std::string& format : formats)
    {
        const std::string extension = format == "alto" ? ".xml" : "." + format;
        const fs::path target = isFile && formats.size() > 1 ? fs::path(output).replace_extension(extension) : output;
        outputs[format] = output.empty() ? output : outputPath(options.input, target.string(), extension);
    }
    return outputs;
}

cv::Ptr<cv::nick::OCR> makeOcr(const Options& options)
{
    try
    {
        return cv::nick::OCR::create(options.languages, options.ocr);
    }
    catch (const cv::Exception& error)
    {
        if (error.code == cv::Error::StsBadArg)
            throw UsageError(error.err);
        throw;
    }
}

std::vector<cv::nick::OCRResult> readPages(cv::nick::OCR& ocr, cv::nick::DeviceChooser& chooser,
                                           const std::vector<cv::Mat>& pages, cv::Size2f dpi)
{
    std::vector<cv::nick::OCRResult> results;
    const auto read = [&](const auto& images) {
        results =
            images.size() == 1 ? std::vector{ocr.recognize(images.front(), dpi)} : ocr.recognizeBatch(images, dpi);
    };
    cv::Mat none;
    chooser.run(pages.front(), none, [&](cv::InputArray /*first*/, cv::OutputArray onDevice) {
        if (!onDevice.isUMat())
            return read(pages);
        std::vector<cv::UMat> uploaded(pages.size());
        for (size_t i = 0; i < pages.size(); i++)
            pages[i].copyTo(uploaded[i]);
        read(uploaded);
    });
    return results;
}

} // namespace

void runOcr(const Options& options)
{
    const std::map<std::string, fs::path> outputs = planOutputs(options);
    const auto chooser = makeChooser(options.device);
    const auto ocr = makeOcr(options);
    const PageFile file(options.input);
    const cv::Size2f dpi = options.dpi.empty() ? file.dpi() : options.dpi;
    const std::string name = fs::path(options.input).filename().string();
    const auto pdf = outputs.count("pdf") != 0 ? cv::nick::SearchablePdf::create(name) : nullptr;

    // Enough pages at a time to keep the workers busy, without holding the whole document.
    const int pagesAtOnce = 4 * std::max(cv::getNumThreads(), 1);
    std::vector<cv::nick::OCRResult> results;
    for (int first = 0; first < file.pageCount(); first += pagesAtOnce)
    {
        std::vector<cv::Mat> pages;
        for (int i = first; i < std::min(first + pagesAtOnce, file.pageCount()); i++)
            pages.push_back(file.page(i, true));
        for (const cv::nick::OCRResult& result : readPages(*ocr, *chooser, pages, dpi))
        {
            cv::Mat& picture = pages[results.size() - first];
            results.push_back(result);
            if (pdf && options.pdfInBlackAndWhite)
                cv::nick::binarize(picture, picture);
            if (pdf)
                pdf->addPage(picture, result, dpi);
        }
    }

    for (const auto& [format, path] : outputs)
    {
        const std::vector<uchar> bytes = format == "pdf" ? pdf->bytes() : std::vector<uchar>();
        const std::string content = format == "pdf"
                                        ? std::string(bytes.begin(), bytes.end())
                                        : cv::nick::formatPages(results, outputFormats().at(format), options.input);
        if (path.empty())
            printResult(content);
        else
            writeFile(path, content);
    }
}

} // namespace cli
