// SPDX-License-Identifier: Apache-2.0
// binarize and flatten: checks the arguments.
#include "opencv2/nick/document.hpp"

#include "base/checks.hpp"
#include "document/clean.hpp"

namespace cv::nick {
namespace {

void checkArguments(const char* function, InputArray src, OutputArray dst, double strokeWidth, int polarity)
{
    constexpr double MAX_STROKE_WIDTH = 128;
    checkPage(function, "src", src);
    checkOutput(function, "dst", dst, src.size());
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

void flatten(InputArray src, OutputArray dst, double strokeWidth, int polarity)
{
    checkArguments("flatten", src, dst, strokeWidth, polarity);
    cleanPage(src, dst, noArray(), {strokeWidth, polarity});
}

} // namespace cv::nick
