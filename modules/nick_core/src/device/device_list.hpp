// SPDX-License-Identifier: Apache-2.0
// The machine's OpenCL devices.
#pragma once

#include <vector>

#include <opencv2/core/ocl.hpp>

#include "opencv2/nick/device.hpp"
#include "support/images/device_scope.hpp"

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

} // namespace cv::nick
