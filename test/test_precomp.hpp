// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/ocl.hpp>
#include <opencv2/nick.hpp>
#include <opencv2/ts.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

#include "support/cases.hpp"
#include "support/opencl.hpp"
#include "support/pages.hpp"
#include "support/reference.hpp"
#include "support/scopes.hpp"

namespace opencv_test {

/// Whether `call` throws a cv::Exception whose message has all of `words`.
template <class Call>
testing::AssertionResult throwsWith(const Call& call, std::initializer_list<const char*> words)
{
    try
    {
        call();
    }
    catch (const Exception& error)
    {
        for (const char* word : words)
        {
            if (error.err.find(word) == std::string::npos)
                return testing::AssertionFailure() << "'" << word << "' is not in: " << error.err;
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

/// A copy in device memory, at the same place in a buffer of the same shape if `image` is a ROI.
inline UMat upload(const Mat& image)
{
    Size whole;
    Point corner;
    image.locateROI(whole, corner);
    UMat copy;
    Mat(image).adjustROI(whole.height, whole.height, whole.width, whole.width).copyTo(copy);
    return copy(Rect(corner, image.size()));
}

/// Whether the thread's latest call ran on OpenCL.
inline testing::AssertionResult kernelRan()
{
    const nick::Execution execution = nick::lastExecution();
    if (execution.launches > 0)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the CPU did the work: " << execution.fallbackReason;
}

/// Checks the best CPU path against the formula, and the baseline's bytes against the best path's.
inline void expectExact(const ThresholdCase& input)
{
    const Mat dst = onCpu(input);
    EXPECT_TRUE(followsFormula(input, dst)) << input;
    const ScopedBaseline baseline;
    EXPECT_TRUE(sameBytes(dst, onCpu(input))) << input;
}

/// Whether a kernel ran on `input` and gave the CPU's bytes.
inline testing::AssertionResult kernelMatchesCpu(const ThresholdCase& input, int kernel, Size group = Size())
{
    const Mat expected = onCpu(input);
    UMat dst;
    applyCase(input, upload(input.src), dst, kernel, group);
    testing::AssertionResult result = kernelRan() ? sameBytes(expected, dst) : kernelRan();
    return result << " (" << input << ", kernel " << kernel << ", group " << group << ")";
}

/// Whether kernels ran flatten and binarize on `src`, and gave the CPU's bytes.
inline testing::AssertionResult deviceMatchesCpu(const Mat& src)
{
    Mat flat, binary;
    nick::flatten(src, flat);
    nick::binarize(src, binary);
    UMat result;
    nick::flatten(upload(src), result);
    if (!kernelRan() || !sameBytes(flat, result))
        return (kernelRan() ? sameBytes(flat, result) : kernelRan()) << " in flatten of " << src.size();
    result = upload(src);
    nick::binarize(result, result);
    return (kernelRan() ? sameBytes(binary, result) : kernelRan()) << " in binarize of " << src.size();
}

inline auto allMethods()
{
    return std::vector<int>{nick::METHOD_NICK, nick::METHOD_NIBLACK, nick::METHOD_SAUVOLA, nick::METHOD_WOLF};
}

inline auto allKernels()
{
    return std::vector<int>{nick::KERNEL_GLOBAL, nick::KERNEL_HYBRID, nick::KERNEL_LOCAL, nick::KERNEL_SLIDING};
}

} // namespace opencv_test
