// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/ocl.hpp>

namespace cv::nick {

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
