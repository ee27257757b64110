// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "threshold/kernels.hpp"

namespace cv::nick {

/** Thresholds into `dst`, which has its size already, on the current OpenCL device. `src` shares no memory with it.
Throws if the CPU has to do the work; `dst` may then be partly written. */
Execution thresholdOnDevice(InputArray src, OutputArray dst, const ThresholdSettings& settings,
                            const KernelChoice& choice);

} // namespace cv::nick
