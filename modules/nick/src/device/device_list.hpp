// SPDX-License-Identifier: Apache-2.0
// The machine's OpenCL devices, and making one of them current for a while.
#pragma once

#include <vector>

#include <opencv2/core/ocl.hpp>

#include "opencv2/nick/device.hpp"

namespace cv::nick {

struct OpenCLDevice
{
    DeviceInfo info;
    ocl::Device device;
};

/// Every available device of every platform, in the loader's order. Empty without OpenCL.
std::vector<OpenCLDevice> listOpenCLDevices();

/// A queue on `device`, in the current context if that is the same device's.
ocl::OpenCLExecutionContext openDevice(const ocl::Device& device);

/// Makes a context the calling thread's current one. Unlike OpenCV's scope, it also restores "none" and "OpenCL off".
class DeviceScope
{
public:
    explicit DeviceScope(const ocl::OpenCLExecutionContext& context);
    ~DeviceScope();
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;

private:
    ocl::OpenCLExecutionContext previous_;
    bool wasOn_;
};

} // namespace cv::nick
