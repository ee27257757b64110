// SPDX-License-Identifier: Apache-2.0
// binarize, Binarizer and flatten: checks the arguments.
#include "opencv2/nick/document.hpp"

#include <mutex>

#include "binarize/ink_finder.hpp"
#include "device/execution.hpp"
#include "flatten/clean.hpp"
#include "flatten/colour.hpp"
#include "support/images/checks.hpp"
#include "support/images/depth.hpp"

namespace cv::nick {
namespace {

void checkOptions(const char* function, const InkOptions& options)
{
    constexpr double MAX_STROKE_WIDTH = 128;
    if (options.strokeWidth != 0 && !(options.strokeWidth >= 1 && options.strokeWidth <= MAX_STROKE_WIDTH))
        rejectArgument(function, "strokeWidth", numberText(options.strokeWidth), "from 1 to 128, or 0 to estimate it");
    if (options.polarity < POLARITY_AUTO || options.polarity > POLARITY_LIGHT_ON_DARK)
        rejectArgument(function, "polarity", std::to_string(options.polarity),
                       "POLARITY_AUTO, POLARITY_DARK_ON_LIGHT or POLARITY_LIGHT_ON_DARK");
    if (!(options.moreInk >= -1 && options.moreInk <= 1))
        rejectArgument(function, "moreInk", numberText(options.moreInk), "from -1 to 1");
}

void checkArguments(const char* function, InputArray src, OutputArray dst, const InkOptions& options,
                    int type = CV_8UC1)
{
    checkPage(function, "src", src);
    checkOutput(function, "dst", dst, src.size(), type);
    checkOptions(function, options);
}

class FrameBinarizer : public Binarizer
{
public:
    explicit FrameBinarizer(const InkOptions& options) : finder_(options) {}

    void apply(InputArray frame, OutputArray dst) override
    {
        checkPage("Binarizer::apply", "frame", frame);
        checkOutput("Binarizer::apply", "dst", dst, frame.size());
        const std::lock_guard lock(mutex_);
        finder_.apply(frame, dst);
    }

private:
    std::mutex mutex_;
    InkFinder finder_;
};

} // namespace

void binarize(InputArray src, OutputArray dst, double strokeWidth, int polarity, double moreInk)
{
    const InkOptions options{strokeWidth, polarity, moreInk};
    checkArguments("binarize", src, dst, options);
    InkFinder(options).apply(src, dst);
}

Ptr<Binarizer> Binarizer::create(double strokeWidth, int polarity, double moreInk)
{
    const InkOptions options{strokeWidth, polarity, moreInk};
    checkOptions("Binarizer::create", options);
    return makePtr<FrameBinarizer>(options);
}

void flatten(InputArray src, OutputArray dst, double strokeWidth, int polarity, bool keepColor)
{
    const bool inColour = keepColor && src.channels() > 1;
    checkArguments("flatten", src, dst, {strokeWidth, polarity}, inColour ? CV_8UC3 : CV_8UC1);
    Margin().apply(src, dst, [&](InputArray page, OutputArray flat) {
        if (!inColour)
        {
            clean(page, flat, {strokeWidth, polarity});
            return;
        }
        execute(
            flat, []() -> Execution { throw Declined("the OpenCL kernels flatten in grey only"); },
            [&] {
                deliver(flattenInColour(toEightBitPicture(page), {strokeWidth, polarity}), flat);
                return lastExecution().implementation;
            });
    });
}

PageCells findMarks(InputArray src, OutputArray dst, int polarity)
{
    const InkOptions options{0, polarity, 0, true};
    checkArguments("findMarks", src, dst, options);
    InkFinder finder(options);
    finder.apply(src, dst);
    return finder.cells();
}

} // namespace cv::nick
