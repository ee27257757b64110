// SPDX-License-Identifier: Apache-2.0
// The host side of the four OpenCL kernels.
#pragma once

#include "device/launch.hpp"
#include "opencv2/nick/device.hpp"
#include "opencv2/nick/threshold.hpp"
#include "threshold/rule.hpp"

namespace cv::nick {

/// The caller's wishes for the OpenCL path.
struct KernelChoice
{
    ThresholdKernel kernel = KERNEL_AUTO;
    Size group; ///< empty for the default
};

/// The name in `OPENCV_NICK_KERNEL` and in Execution::path.
const char* kernelName(ThresholdKernel kernel);

/// The build options that opencl/rule.cl needs.
std::string ruleOptions(int channels, int vectorWidth);

/// Thresholds `rows` of `src` into the same rows of `dst`. Both are in device memory, and apart.
Execution runKernel(const UMat& src, const UMat& dst, Range rows, const Rule& rule, const KernelChoice& choice,
                    const DeviceTraits& device);

} // namespace cv::nick
