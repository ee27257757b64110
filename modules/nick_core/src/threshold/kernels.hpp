// SPDX-License-Identifier: Apache-2.0
// The host side of the threshold's OpenCL kernels.
#pragma once

#include "device/launch.hpp"
#include "opencv2/nick/device.hpp"
#include "opencv2/nick/threshold.hpp"
#include "threshold/settings.hpp"

namespace cv::nick {

/// The kernel and the group size that the caller has asked for.
struct KernelChoice
{
    ThresholdKernel kernel = KERNEL_AUTO;
    Size group; ///< empty for the default
};

/// The name in `OPENCV_NICK_KERNEL` and in Execution::path.
const char* kernelName(ThresholdKernel kernel);

/// The build options that define the weights of simd/grey.hpp for a kernel.
std::string greyWeightOptions();

/// The arguments of the kernels, apart from the images.
struct KernelTask
{
    ThresholdSettings settings;
    RuleConstants<float> constants;
    int area;    ///< of the image's largest window
    bool narrow; ///< see isNarrow()
};

/// Thresholds `rows` of `src` into the same rows of `dst`. Both are in device memory, and apart.
Execution runKernel(const UMat& src, const UMat& dst, Range rows, const KernelTask& task, const KernelChoice& choice,
                    const DeviceTraits& device);

/// Wolf's first pass over `rows` of `src`. opencl/window.cl describes the two words of `found`.
Execution measureExtremes(const UMat& src, const UMat& found, Range rows, const KernelTask& task,
                          const DeviceTraits& device);

} // namespace cv::nick
