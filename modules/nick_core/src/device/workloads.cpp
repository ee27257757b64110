// SPDX-License-Identifier: Apache-2.0
#include "device/workloads.hpp"

#include "flatten/clean.hpp"
#include "opencv2/nick/device.hpp"
#include "opencv2/nick/threshold.hpp"
#include "support/images/host.hpp"
#include "threshold/methods.hpp"

namespace cv::nick {
namespace {

template <class Image>
void prepareForOcr(InputArray src, OutputArray labelled)
{
    CleanOptions options;
    options.forLayout = true;
    Image flat;
    clean(src, flat, labelled, options);
    onHost(flat); // OCR downloads both
}

} // namespace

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
        (dst.isUMat() ? prepareForOcr<UMat> : prepareForOcr<Mat>)(src, dst);
    else // The kernel is named, so that a passing OPENCV_NICK_KERNEL does not end up in the profile.
        localThreshold(src, dst, workload, WINDOW, METHODS[workload].usualK, THRESH_BINARY, 0, KERNEL_SLIDING);
}

} // namespace cv::nick
