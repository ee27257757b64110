// SPDX-License-Identifier: Apache-2.0
// The commands that work on a page.
#include <climits>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/nick.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"

namespace cli {
namespace {

cv::Mat readImage(const std::string& path)
{
    std::string bytes = readFile(path);
    if (bytes.empty() || bytes.size() > INT_MAX)
        throw std::runtime_error(bytes.empty() ? "the file is empty" : "the file is larger than 2 GiB");
    const cv::Mat encoded(1, static_cast<int>(bytes.size()), CV_8UC1, bytes.data());
    cv::Mat image = cv::imdecode(encoded, cv::IMREAD_GRAYSCALE | cv::IMREAD_ANYDEPTH);
    if (image.empty())
        throw std::runtime_error("it is damaged, or not in an image format that OpenCV reads");
    return image;
}

} // namespace

void runThreshold(const Options& options)
{
    const std::filesystem::path output = outputPath(options.input, options.output, ".png");
    if (!cv::haveImageWriter(output.string()))
        throw UsageError("cannot write images as " + output.extension().string() + "; try .png, .tif or .pbm");
    const auto chooser = makeChooser(options.device);
    cv::Mat binary;
    chooser->run(readImage(options.input), binary, [&](cv::InputArray src, cv::OutputArray dst) {
        cv::nick::nickThreshold(src, dst, options.window, options.k);
    });
    std::vector<uchar> encoded;
    if (!cv::imencode(output.extension().string(), binary, encoded, {cv::IMWRITE_PNG_BILEVEL, 1}))
        throw std::runtime_error("cannot encode " + output.string());
    writeFile(output, std::string(encoded.begin(), encoded.end()));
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
