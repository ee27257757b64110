// SPDX-License-Identifier: Apache-2.0
// binarize and flatten: checks the arguments.
#include "opencv2/nick/document.hpp"

#include "base/checks.hpp"
#include "device/execution.hpp"
#include "document/clean.hpp"
#include "document/colour.hpp"
#include "document/depth.hpp"

namespace cv::nick {
namespace {

void checkArguments(const char* function, InputArray src, OutputArray dst, double strokeWidth, int polarity,
                    int type = CV_8UC1)
{
    constexpr double MAX_STROKE_WIDTH = 128;
    checkPage(function, "src", src);
    checkOutput(function, "dst", dst, src.size(), type);
    if (strokeWidth != 0 && !(strokeWidth >= 1 && strokeWidth <= MAX_STROKE_WIDTH))
        rejectArgument(function, "strokeWidth", numberText(strokeWidth), "from 1 to 128, or 0 to estimate it");
    if (polarity != POLARITY_AUTO && polarity != POLARITY_DARK_ON_LIGHT && polarity != POLARITY_LIGHT_ON_DARK)
        rejectArgument(function, "polarity", std::to_string(polarity),
                       "POLARITY_AUTO, POLARITY_DARK_ON_LIGHT or POLARITY_LIGHT_ON_DARK");
}

} // namespace

void binarize(InputArray src, OutputArray dst, double strokeWidth, int polarity, double moreInk)
{
    checkArguments("binarize", src, dst, strokeWidth, polarity);
    if (!(moreInk >= -1 && moreInk <= 1))
        rejectArgument("binarize", "moreInk", numberText(moreInk), "from -1 to 1");
    cleanPage(src, noArray(), dst, {strokeWidth, polarity, moreInk});
}

void flatten(InputArray src, OutputArray dst, double strokeWidth, int polarity, bool keepColor)
{
    const bool inColour = keepColor && src.channels() > 1;
    checkArguments("flatten", src, dst, strokeWidth, polarity, inColour ? CV_8UC3 : CV_8UC1);
    if (!inColour)
    {
        cleanPage(src, dst, noArray(), {strokeWidth, polarity});
        return;
    }
    execute(
        dst, []() -> Execution { throw Declined("the OpenCL kernels flatten in grey only"); },
        [&] {
            deliver(flattenInColour(toEightBitPicture(src), {strokeWidth, polarity}), dst);
            return lastExecution().implementation;
        });
}

/// For programs that were compiled before it had its last argument.
CV_EXPORTS void flatten(InputArray src, OutputArray dst, double strokeWidth, int polarity);
void flatten(InputArray src, OutputArray dst, double strokeWidth, int polarity)
{
    flatten(src, dst, strokeWidth, polarity, false);
}

} // namespace cv::nick
