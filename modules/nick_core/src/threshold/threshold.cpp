// SPDX-License-Identifier: Apache-2.0
// nickThreshold and localThreshold: checks the arguments and picks the path.
#include "opencv2/nick/threshold.hpp"

#include <cfloat>
#include <cmath>
#include <cstdlib>

#include "device/execution.hpp"
#include "device/images.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"
#include "threshold/cpu.hpp"
#include "threshold/opencl.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

constexpr int MAX_WINDOW = 4095; // the sum of a window fits 32 bits, and its area is exact in a float

ThresholdSettings checkSettings(const char* function, int depth, int method, int blockSize, double k, int type,
                                double r)
{
    if (method < 0 || method >= METHOD_COUNT)
        rejectArgument(function, "method", std::to_string(method),
                       "METHOD_NICK, METHOD_NIBLACK, METHOD_SAUVOLA or METHOD_WOLF");
    if (blockSize < 3 || blockSize > MAX_WINDOW || blockSize % 2 == 0)
        rejectArgument(function, "blockSize (the window)", std::to_string(blockSize), "odd and from 3 to 4095");
    if (!std::isfinite(k) || std::abs(k) > 1)
        rejectArgument(function, "k", numberText(k), "a finite number from -1 to 1");
    if (type != THRESH_BINARY && type != THRESH_BINARY_INV)
        rejectArgument(function, "type", std::to_string(type), "THRESH_BINARY or THRESH_BINARY_INV");
    if (r != 0 && !(r >= 1e-3 && r <= 1e6))
        rejectArgument(function, "r", numberText(r), "from 0.001 to 1000000, or 0 for the default");
    const double usualRange = depth == CV_16U ? 32768 : 128;
    return {method, blockSize / 2, k, r == 0 ? usualRange : r, type == THRESH_BINARY_INV};
}

ThresholdKernel kernelFromEnvironment(const char* function)
{
    const char* name = std::getenv("OPENCV_NICK_KERNEL");
    if (name == nullptr || *name == '\0')
        return KERNEL_AUTO;
    for (const ThresholdKernel kernel : {KERNEL_AUTO, KERNEL_GLOBAL, KERNEL_HYBRID, KERNEL_LOCAL, KERNEL_SLIDING})
    {
        if (std::string(name) == kernelName(kernel))
            return kernel;
    }
    rejectArgument(function, "OPENCV_NICK_KERNEL", format("'%s'", name), "global, hybrid, local, sliding or auto");
}

KernelChoice checkChoice(const char* function, int kernel, Size group, OutputArray dst)
{
    if (kernel < KERNEL_AUTO || kernel > KERNEL_SLIDING)
        rejectArgument(function, "kernel", std::to_string(kernel), "a ThresholdKernel, from 0 to 4");
    if (group != Size() && group.empty())
        rejectArgument(function, "groupSize", format("%dx%d", group.width, group.height), "at least 1x1, or 0x0");
    return {kernel == KERNEL_AUTO && dst.isUMat() ? kernelFromEnvironment(function)
                                                  : static_cast<ThresholdKernel>(kernel),
            group};
}

void checkFinite(const char* function, const Mat& src)
{
    for (int y = 0; y < src.rows; y++)
    {
        const auto* row = src.ptr<float>(y);
        // A loop that cannot end early is vectorised.
        int finite = 0;
        for (int x = 0; x < src.cols; x++)
            finite += std::abs(row[x]) <= FLT_MAX ? 1 : 0;
        if (finite == src.cols)
            continue;
        const float* bad = std::find_if(row, row + src.cols, [](float p) { return !std::isfinite(p); });
        rejectArgument(function, format("src at x=%td, y=%d", bad - row, y), numberText(*bad), "finite");
    }
}

std::string thresholdOnCpu(const Mat& src, Mat dst, const ThresholdSettings& settings)
{
    if (!suitsVectors(src, settings))
    {
        thresholdInFloat64(src, dst, settings);
        return "float64";
    }
    thresholdWithVectors(src, dst, settings);
    return rowOperations().instructionSet;
}

void threshold(const char* function, InputArray src, OutputArray dst, int method, int blockSize, double k, int type,
               double r, int kernel, Size groupSize)
{
    checkImage(function, "src", src, {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4, CV_32FC1});
    checkOutput(function, "dst", dst, src.size());
    const ThresholdSettings settings = checkSettings(function, src.depth(), method, blockSize, k, type, r);
    const KernelChoice choice = checkChoice(function, kernel, groupSize, dst);
    if (src.depth() == CV_32F)
        checkFinite(function, onHost(src));

    // Every path takes the same grey of 16-bit colour from the host.
    Mat grey;
    if (src.depth() == CV_16U && src.channels() > 1)
        cvtColor(onHost(src), grey, COLOR_BGR2GRAY);
    const SeparateInput input(grey.empty() ? src : _InputArray(grey), dst);
    execute(
        dst, [&] { return thresholdOnDevice(input.get(), dst, settings, choice); },
        [&] {
            std::string implementation;
            writeOnHost(dst, [&](OutputArray host) {
                implementation = thresholdOnCpu(onHost(input.get()), host.getMat(), settings);
            });
            return implementation;
        });
}

} // namespace

void nickThreshold(InputArray src, OutputArray dst, int blockSize, double k, int type, int kernel, Size groupSize)
{
    threshold("nickThreshold", src, dst, METHOD_NICK, blockSize, k, type, 0, kernel, groupSize);
}

void localThreshold(InputArray src, OutputArray dst, int method, int blockSize, double k, int type, double r,
                    int kernel, Size groupSize)
{
    threshold("localThreshold", src, dst, method, blockSize, k, type, r, kernel, groupSize);
}

} // namespace cv::nick
