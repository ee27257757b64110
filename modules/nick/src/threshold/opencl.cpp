// SPDX-License-Identifier: Apache-2.0
// Brings the images of a call to the kernels: as they are, or in bands when no buffer can hold them.
#include "threshold/opencl.hpp"

#include "device/execution.hpp"
#include "device/images.hpp"

namespace cv::nick {
namespace {

void declineUnlessExact(InputArray src, const Rule& rule, const ocl::Device& device)
{
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    const int window = 2 * rule.radius + 1;
    if (std::min(window, src.cols()) * std::min(window, src.rows()) > MAX_AREA_32_BITS)
        throw Declined("the OpenCL kernels take windows up to 257");
    if ((device.singleFPConfig() & ocl::Device::FP_ROUND_TO_NEAREST) == 0)
        throw Declined("the device does not round to nearest, so it would decide ties differently");
}

Execution thresholdInBands(const Mat& src, Mat dst, const Rule& rule, const KernelChoice& choice,
                           const DeviceTraits& device)
{
    // Bands far below the limit leave room for the device's other users.
    constexpr size_t MAX_BAND_BYTES = size_t{256} << 20;
    const int fitting = static_cast<int>(std::min(device.maxBufferBytes, MAX_BAND_BYTES) / (src.cols * src.elemSize()));
    const int bandRows = fitting >= src.rows ? src.rows : fitting - 2 * rule.radius;
    if (bandRows < 1)
        throw Declined("a window's height of rows exceeds the device's largest buffer");

    const Size bufferSize(src.cols, std::min(fitting, src.rows));
    const UMat srcBuffer = allocateOnDevice(bufferSize, src.type());
    const UMat dstBuffer = allocateOnDevice(bufferSize, CV_8UC1);
    Execution execution;
    for (int top = 0; top < src.rows; top += bandRows)
    {
        const Range band(top, std::min(top + bandRows, src.rows));
        const Range withHalo = Range(band.start - rule.radius, band.end + rule.radius) & Range(0, src.rows);
        const UMat input = srcBuffer.rowRange(0, withHalo.size());
        src.rowRange(withHalo).copyTo(input);
        const int earlierLaunches = execution.launches;
        execution = runKernel(input, dstBuffer, band - withHalo.start, rule, choice, device);
        execution.launches += earlierLaunches;
        dstBuffer.rowRange(band - withHalo.start).copyTo(dst.rowRange(band));
    }
    return execution;
}

} // namespace

Execution thresholdOnDevice(InputArray src, const UMat& dst, const Rule& rule, const KernelChoice& choice)
{
    const ocl::Device& current = ocl::Device::getDefault();
    declineUnlessExact(src, rule, current);
    const DeviceTraits device(current);
    if (!fitsOneBuffer(src, device) || !fitsOneBuffer(dst, device))
        return thresholdInBands(src.getMat(), dst.getMat(ACCESS_WRITE), rule, choice, device);
    requireOnDevice(dst, "dst");
    return runKernel(onDevice(src), dst, Range(0, dst.rows), rule, choice, device);
}

} // namespace cv::nick
