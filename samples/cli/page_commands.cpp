// SPDX-License-Identifier: Apache-2.0
// The commands that work on a page.
#include <opencv2/nick.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "images.hpp"

namespace cli {
namespace {

void convertPage(const Options& options, const cv::nick::DeviceChooser::Operation& operation)
{
    const std::filesystem::path output = outputPath(options.input, options.output, ".png");
    checkImageFormat(output);
    const auto chooser = makeChooser(options.device);
    cv::Mat binary;
    chooser->run(readImage(options.input), binary, operation);
    writeImage(output, binary);
}

} // namespace

void runThreshold(const Options& options)
{
    convertPage(options, [&](cv::InputArray src, cv::OutputArray dst) {
        cv::nick::nickThreshold(src, dst, options.window, options.k);
    });
}

void runBinarize(const Options& options)
{
    convertPage(options, [&](cv::InputArray src, cv::OutputArray dst) {
        cv::nick::binarize(src, dst, options.strokeWidth, options.polarity, options.moreInk);
    });
}

void runOcr(const Options& options)
{
    const std::filesystem::path output =
        options.output.empty() ? "" : outputPath(options.input, options.output, ".txt");
    const auto chooser = makeChooser(options.device);
    const auto ocr = cv::nick::OCR::create(options.languages);
    cv::nick::OCRResult result;
    cv::Mat none;
    chooser->run(readImage(options.input), none, [&](cv::InputArray src, cv::OutputArray dst) {
        result = dst.isUMat() ? ocr->recognize(src.getUMat()) : ocr->recognize(src);
    });
    if (output.empty())
        printResult(result.text);
    else
        writeFile(output, result.text);
}

} // namespace cli
