// SPDX-License-Identifier: Apache-2.0
// nick threshold and nick binarize.
#include <opencv2/nick.hpp>

#include "commands.hpp"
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

} // namespace cli
