// SPDX-License-Identifier: Apache-2.0
#include "device/workloads.hpp"

#include "opencv2/nick/device.hpp"
#include "opencv2/nick/stages.hpp"
#include "opencv2/nick/threshold.hpp"
#include "support/images/host.hpp"
#include "threshold/methods.hpp"

namespace cv::nick {

std::string workloadName(int workload)
{
    if (workload >= 0 && workload < METHOD_COUNT)
        return METHODS[workload].name;
    return workload == WORKLOAD_BINARIZE ? "binarize" : workload == WORKLOAD_OCR ? "ocr" : "";
}

void runWorkload(int workload, InputArray src, OutputArray dst)
{
    constexpr int WINDOW = 51;
    if (workload == WORKLOAD_BINARIZE)
        binarize(src, dst);
    else if (workload == WORKLOAD_OCR)
    {
        findMarks(src, dst);
        onHost(src); // OCR reads from the source
    }
    else // The kernel is named, so that a passing OPENCV_NICK_KERNEL does not end up in the profile.
        localThreshold(src, dst, workload, WINDOW, METHODS[workload].usualK, THRESH_BINARY, 0, KERNEL_SLIDING);
}

} // namespace cv::nick
