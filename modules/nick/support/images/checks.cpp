// SPDX-License-Identifier: Apache-2.0
#include "support/images/checks.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include <opencv2/core/check.hpp>

namespace cv::nick {

void rejectArgument(const char* function, const std::string& argument, const std::string& value,
                    const std::string& allowed, Error::Code code)
{
    error(code, argument + " is " + value + ", but must be " + allowed, function, __FILE__, __LINE__);
}

std::string numberText(double value)
{
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(15);
    text << value;
    return text.str();
}

void checkImage(const char* function, const char* argument, InputArray image, std::initializer_list<int> types)
{
    if (image.empty())
        rejectArgument(function, argument, "empty", "an image of at least 1x1 pixels");
    if (image.isMatVector() || image.isUMatVector())
        rejectArgument(function, argument, "a list of images", "one image");
    if (image.dims() > 2)
        rejectArgument(function, argument, format("an array of %d dimensions", image.dims()), "a 2-D image");
    if (std::find(types.begin(), types.end(), image.type()) != types.end())
        return;
    std::string allowed;
    for (const int type : types)
        allowed += (allowed.empty() ? "one of " : ", ") + typeToString(type);
    rejectArgument(function, argument, "of type " + typeToString(image.type()), allowed, Error::StsUnsupportedFormat);
}

void checkPage(const char* function, const char* argument, InputArray image)
{
    checkImage(function, argument, image, {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4});
    if (image.total() > INT_MAX)
        rejectArgument(function, argument, format("%dx%d", image.cols(), image.rows()), "below 2^31 pixels");
}

void checkOutput(const char* function, const char* argument, OutputArray output, Size size, int type)
{
    if (!output.isMat() && !output.isUMat())
        rejectArgument(function, argument, output.needed() ? "another kind of array" : "noArray()", "a Mat or a UMat");
    if (output.fixedType() && output.type() != type)
        rejectArgument(function, argument, "fixed to " + typeToString(output.type()), typeToString(type));
    if (output.fixedSize() && output.size() != size)
        rejectArgument(function, argument, format("fixed to %dx%d", output.cols(), output.rows()),
                       format("%dx%d", size.width, size.height));
}

void checkDpi(const char* function, Size2f dpi)
{
    const auto plausible = [](float value) { return value >= 1 && value <= 100000; };
    if (dpi != Size2f() && !(plausible(dpi.width) && plausible(dpi.height)))
        rejectArgument(function, "dpi", numberText(dpi.width) + "x" + numberText(dpi.height),
                       "from 1 to 100000, or 0x0");
}

} // namespace cv::nick
