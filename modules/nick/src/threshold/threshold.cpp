// SPDX-License-Identifier: Apache-2.0
// nickThreshold: checks the arguments and picks the path.
#include "opencv2/nick/threshold.hpp"

#include <cmath>
#include <cstdlib>

#include "base/checks.hpp"
#include "device/execution.hpp"
#include "device/images.hpp"
#include "threshold/cpu.hpp"
#include "threshold/opencl.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

constexpr const char* FUNCTION = "nickThreshold";
constexpr int MAX_WINDOW = 4095; // the sum of a window fits 32 bits, and its area is exact in a float

Rule checkRule(int blockSize, double k, int type)
{
    if (blockSize < 3 || blockSize > MAX_WINDOW || blockSize % 2 == 0)
        rejectArgument(FUNCTION, "blockSize (the window)", std::to_string(blockSize), "odd and from 3 to 4095");
    if (!std::isfinite(k) || std::abs(k) > 1)
        rejectArgument(FUNCTION, "k", numberText(k), "a finite number from -1 to 1");
    if (type != THRESH_BINARY && type != THRESH_BINARY_INV)
        rejectArgument(FUNCTION, "type", std::to_string(type), "THRESH_BINARY or THRESH_BINARY_INV");
    return {blockSize / 2, k, type == THRESH_BINARY_INV};
}

ThresholdKernel kernelFromEnvironment()
{
    const char* name = std::getenv("OPENCV_NICK_KERNEL");
    if (name == nullptr || *name == '\0')
        return KERNEL_AUTO;
    for (const ThresholdKernel kernel : {KERNEL_AUTO, KERNEL_GLOBAL, KERNEL_HYBRID, KERNEL_LOCAL, KERNEL_SLIDING})
    {
        if (std::string(name) == kernelName(kernel))
            return kernel;
    }
    rejectArgument(FUNCTION, "OPENCV_NICK_KERNEL", format("'%s'", name), "global, hybrid, local, sliding or auto");
}

KernelChoice checkChoice(int kernel, Size group, OutputArray dst)
{
    if (kernel < KERNEL_AUTO || kernel > KERNEL_SLIDING)
        rejectArgument(FUNCTION, "kernel", std::to_string(kernel), "a ThresholdKernel, from 0 to 4");
    if (group != Size() && group.empty())
        rejectArgument(FUNCTION, "groupSize", format("%dx%d", group.width, group.height), "at least 1x1, or 0x0");
    return {kernel == KERNEL_AUTO && dst.isUMat() ? kernelFromEnvironment() : static_cast<ThresholdKernel>(kernel),
            group};
}

void checkFinite(const Mat& src)
{
    for (int y = 0; y < src.rows; y++)
    {
        const auto* row = src.ptr<float>(y);
        const float* bad = std::find_if(row, row + src.cols, [](float p) { return !std::isfinite(p); });
        if (bad != row + src.cols)
            rejectArgument(FUNCTION, format("src at x=%td, y=%d", bad - row, y), numberText(*bad), "finite");
    }
}

std::string thresholdOnCpu(const Mat& src, Mat dst, const Rule& rule)
{
    if (src.depth() != CV_8U)
    {
        Mat grey = src;
        if (src.channels() > 1)
            cvtColor(src, grey, COLOR_BGR2GRAY);
        thresholdDeep(grey, dst, rule);
        return "float64";
    }
    thresholdBytes(src, dst, rule);
    return rowOperations().instructionSet;
}

} // namespace

void nickThreshold(InputArray src, OutputArray dst, int blockSize, double k, int type, int kernel, Size groupSize)
{
    checkImage(FUNCTION, "src", src, {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4, CV_32FC1});
    checkOutput(FUNCTION, "dst", dst, src.size());
    const Rule rule = checkRule(blockSize, k, type);
    const KernelChoice choice = checkChoice(kernel, groupSize, dst);
    if (src.depth() == CV_32F)
        checkFinite(src.getMat());

    const SeparateInput input(src, dst);
    execute(
        dst, [&] { return thresholdOnDevice(input.get(), dst.getUMat(), rule, choice); },
        [&] { return thresholdOnCpu(input.get().getMat(), dst.getMat(), rule); });
}

} // namespace cv::nick
